"""A Godot project in a folder of its own, with the add-on installed from its zip."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

# Godot is the type checker and the linter of its own scripts, and here of the add-on's too.
WARNINGS = ("untyped_declaration", "unused_variable", "unused_local_constant", "unused_parameter",
            "unreachable_code", "standalone_expression", "shadowed_variable")
STRICT = ('[debug]\ngdscript/warnings/exclude_addons=false\n'
          'gdscript/warnings/directory_rules={"res://addons": 1}\n'
          + "".join(f"gdscript/warnings/{warning}=2\n" for warning in WARNINGS))


class Project:
    def __init__(self, godot: str, folder: Path, addon: Path, files: Path | None = None) -> None:
        self.godot, self.folder = godot, folder
        shutil.unpack_archive(addon, folder)
        (folder / "project.godot").write_text("config_version=5\n")
        (folder / "override.cfg").write_text(STRICT)
        if files is not None:
            shutil.copytree(files, folder, dirs_exist_ok=True)

    def import_files(self) -> None:
        """What the editor does when it first opens a project."""
        # Godot's help crashes if it quits just after it has found an extension: its bug 111048.
        (self.folder / ".godot").mkdir(exist_ok=True)
        (self.folder / ".godot/extension_list.cfg").write_text(
            "res://addons/waysmith/waysmith.gdextension\n")
        self.run("--import")

    def command(self, *options: str | Path, window: bool = False) -> list[str]:
        screen = ["--rendering-driver", "opengl3", "--audio-driver", "Dummy"]
        return [self.godot, *(screen if window else ["--headless"]), *map(str, options)]

    def environment(self) -> dict[str, str]:
        """Godot's settings and caches stay out of the user's home."""
        return os.environ | {f"XDG_{kind}_HOME": str(self.folder.parent / kind.lower())
                             for kind in ("CONFIG", "DATA", "CACHE")}

    def run(self, *options: str | Path, expects_errors: bool = False, window: bool = False) -> str:
        """Returns what Godot prints. It ends the program if Godot fails, or reports an error."""
        command = self.command(*options, window=window)
        done = subprocess.run(command, cwd=self.folder, env=self.environment(), timeout=900,
                              capture_output=True, text=True, check=False)
        trouble = "SCRIPT ERROR|leaked|still in use|crashed" if expects_errors else "ERROR"
        has_trouble = re.search(trouble, done.stderr) is not None
        if done.returncode != 0 or has_trouble:
            errors = done.stderr if has_trouble or not expects_errors else ""
            sys.exit(f"{errors}{done.stdout}{' '.join(command)} failed ({done.returncode})")
        return done.stdout

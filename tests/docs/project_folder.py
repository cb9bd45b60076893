"""A reader's git repository, holding the files that the manual's commands name."""

import os
import shutil
import subprocess
from pathlib import Path

from manual import ROOT, built_command


class ProjectFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.printed = ""  # By the last script.
        samples = ROOT / "resources/samples"
        shutil.copytree(ROOT / "tests/data/maps", path, dirs_exist_ok=True)
        shutil.copytree(ROOT / "examples", path / "examples")
        shutil.copytree(samples, path / "resources/samples")
        shutil.copytree(samples, path / "levels")
        shutil.copy(ROOT / "examples/courtyard.wslevel", path)
        tiled_map = (path / "mill.tmx").read_text().replace('"Walls"', '"Collisions"')
        (path / "town.tmx").write_text(tiled_map)
        (path / "docks.tmx").write_text(tiled_map)
        if fault := self.run("git init -q && waysmith convert town.tmx town.wslevel"):
            raise RuntimeError(fault)

    def run(self, script: str) -> str | None:
        """Returns what went wrong, if anything."""
        # Git must use neither the developer's repository and settings, nor the network.
        environment = {key: value for key, value in os.environ.items() if key[:4] != "GIT_"} | {
            "PATH": f"{built_command().parent}{os.pathsep}{os.environ['PATH']}",
            "GIT_CONFIG_GLOBAL": os.devnull,
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_ALLOW_PROTOCOL": "file",
        }
        run = subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", script],
            cwd=self.path,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
        self.printed = run.stdout
        if run.returncode == 0:
            return None
        return f"exit status {run.returncode}: {(run.stdout + run.stderr).strip()}"

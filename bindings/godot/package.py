"""What the scripts in this folder share: finding Godot, and making the add-on."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
# The names that the extension asks the system for, the first that exists.
LIBRARY_NAMES = ("libwaysmith.so.0", "libwaysmith.0.dylib", "libwaysmith.so", "*waysmith.dll")
NO_GODOT = "there is no Godot 4.5 or later: put it on the path, or name it in GODOT"


def find_godot() -> str | None:
    if named := os.environ.get("GODOT"):
        return os.path.abspath(shutil.which(named) or sys.exit(f"GODOT names no program: {named}"))
    for program in (shutil.which("godot4"), shutil.which("godot")):
        if program is None:
            continue
        version = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
        numbers = [int(part) for part in version.split(".")[:2] if part.isdigit()]
        if numbers >= [4, 5]:
            return program
    return None


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--core", type=Path, default=os.environ.get("WAYSMITH_BUILD") or None,
                        help="a build folder that holds the C library, so that the core is not "
                        "built again (default: WAYSMITH_BUILD)")
    parser.add_argument("--out", type=Path, default=ROOT / "build/godot",
                        help="where to build and pack (default: build/godot)")


def library_in(build: Path) -> Path:
    for name in LIBRARY_NAMES:
        for folder in (".", "core", "bin", "lib"):
            for library in (build.resolve() / folder).glob(name):
                return library
    sys.exit(f"{build} has no C library: build its target waysmith_c")


def dump_interface(godot: str, folder: Path) -> Path:
    """It keeps the file's time if the text is the same, so that nothing is compiled again."""
    fresh = folder / "fresh"
    fresh.mkdir(parents=True, exist_ok=True)
    subprocess.run([godot, "--headless", "--quiet", "--dump-gdextension-interface"], cwd=fresh,
                   check=True, stdout=subprocess.DEVNULL)
    dumped, kept = fresh / "gdextension_interface.h", folder / "gdextension_interface.h"
    if not kept.exists() or kept.read_bytes() != dumped.read_bytes():
        shutil.copy(dumped, kept)
    return kept


def describe_extension(libraries: Path) -> str:
    """Godot with 64-bit vectors has other layouts, so each library is for "single" alone."""
    own, needed = "", ""
    for platform in sorted(libraries.iterdir()):
        for file in platform.iterdir():
            path = f"bin/{platform.name}/{file.name}"
            if "waysmith_godot" in file.name:
                own += f'{platform.name}.single = "{path}"\n'
            else:
                needed += f'{platform.name}.single = {{"{path}": ""}}\n'
    return ('[configuration]\nentry_symbol = "waysmithStart"\ncompatibility_minimum = "4.5"\n\n'
            f"[libraries]\n{own}\n[dependencies]\n{needed}")


def build(out: Path, core: Path | None, interface: Path, target: str = "native",
          cmake_options: tuple[str, ...] = ()) -> Path:
    """Returns the zip, which has the libraries of every target that was built in `out`."""
    work, libraries, staged = out / target, out / "bin", out / "package"
    library = library_in(core) if core else ""
    for command in (["-S", HERE, "-B", work, "--log-level=WARNING", "-DCMAKE_BUILD_TYPE=Release",
                     f"-DGODOT_INTERFACE={interface.resolve()}", f"-DWAYSMITH_LIBRARY={library}",
                     "--no-warn-unused-cli", "-DWAYSMITH_CAPTURE=ON", *cmake_options],
                    ["--build", work, "--config", "Release", "--parallel", os.cpu_count() or 1],
                    ["--install", work, "--config", "Release", "--strip", "--prefix", libraries]):
        if subprocess.run(["cmake", *map(str, command)], check=False).returncode != 0:
            sys.exit("the add-on did not build")

    shutil.rmtree(staged, ignore_errors=True)
    addon = staged / "addons/waysmith"
    shutil.copytree(HERE / "addon", addon)
    shutil.copytree(libraries, addon / "bin")
    shutil.copy(ROOT / "LICENSE", addon)
    (addon / "waysmith.gdextension").write_text(describe_extension(libraries), encoding="utf-8")
    shutil.rmtree(out / "demo", ignore_errors=True)
    shutil.copytree(HERE / "demo", out / "demo")
    shutil.copytree(staged, out / "demo", dirs_exist_ok=True)
    return Path(shutil.make_archive(str(out / "waysmith-godot"), "zip", staged))


def build_for(godot: str, arguments: argparse.Namespace) -> Path:
    """For this machine, with the options of add_options."""
    out = arguments.out.resolve()
    return build(out, arguments.core, dump_interface(godot, out))

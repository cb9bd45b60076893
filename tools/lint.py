"""Runs clang-format and clang-tidy on every C and C++ file of the project.

Much of clang-tidy's time goes on parsing Qt, so the sources of each target are checked together
as one unit. A unit that passed is not checked again until something that it reads changes.
"""

import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = ("core", "editor", "examples", "plugins", "tests", "tools")
CLANG_FORMAT = "clang-format-16"
CLANG_TIDY = "clang-tidy-22"


@dataclass
class Unit:
    """One target's sources, and the flags that they are compiled with."""

    name: str
    flags: list[str]
    sources: list[Path] = field(default_factory=list)


def project_files() -> list[Path]:
    return sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*.[ch]pp"))


def c_files() -> list[Path]:
    return sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*.[ch]"))


def tidy_c() -> bool:
    """C is checked as C, and its headers through the sources that include them."""
    sources = [str(file) for file in c_files() if file.suffix == ".c"]
    command = [CLANG_TIDY, "--quiet", r"--header-filter=waysmith.*\.h$", *sources]
    return subprocess.run([*command, "--", f"-I{ROOT}/core/include"], check=False).returncode == 0


def parsing_flags(command: str, build: Path) -> list[str]:
    """Keeps what decides how a file parses; the rest is for GCC and its precompiled headers."""
    flags = []
    words = iter(shlex.split(command))
    for word in words:
        if word == "-isystem":
            flags += [word, next(words)]
        elif word.startswith(f"-I{build}"):
            flags += ["-isystem", word[2:]]
        elif word.startswith(("-D", "-I", "-std=", "-fPIC")) and word != "-DNDEBUG":
            flags.append(word)
    return flags


def sources_in(file: Path, build: Path) -> list[Path]:
    """The file itself, or those that it joins for a unity build."""
    if not file.is_relative_to(build) or file.parent.name != "Unity":
        return [file]
    return [Path(name) for name in re.findall(r'#include "(.+)"', file.read_text())]


def read_units(build: Path) -> list[Unit]:
    units: dict[str, Unit] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        target = re.search(r" -o \S*CMakeFiles/([^/ ]+)\.dir/", entry["command"])
        source = Path(entry["file"])
        sources = [own for own in sources_in(source, build) if not own.is_relative_to(build)]
        if target is None or not sources or sources[0].suffix == ".c":
            continue
        unit = Unit(target[1], parsing_flags(entry["command"], build))
        units.setdefault(unit.name, unit).sources.extend(sources)
    return sorted(units.values(), key=lambda unit: -sum(s.stat().st_size for s in unit.sources))


def write_unit(unit: Unit, work: Path) -> Path:
    file = work / f"{unit.name}.cpp"
    line = '#include "{}" // NOLINT(bugprone-suspicious-include)\n'
    file.write_text("".join(line.format(source) for source in unit.sources))
    return file


def files_read(file: Path, flags: list[str]) -> list[Path]:
    rule = subprocess.run(
        ["c++", "-M", *flags, str(file)], check=True, stdout=subprocess.PIPE, text=True
    ).stdout
    return [Path(os.path.normpath(word)) for word in shlex.split(rule.replace("\\\n", " "))[1:]]


def tidy(unit: Unit, work: Path, version: bytes) -> tuple[bool, list[Path]]:
    """Returns whether the unit passed, and the files that it covers."""
    file = write_unit(unit, work)
    command = [CLANG_TIDY, "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
    command += [r"--header-filter=\.[ch]pp$", str(file), "--", *unit.flags]
    inputs = files_read(file, unit.flags)
    digest = hashlib.sha256(version + shlex.join(command).encode())
    for path in [ROOT / ".clang-tidy", *inputs]:
        digest.update(path.read_bytes())
    stamp = file.with_suffix(".passed")
    if stamp.exists() and stamp.read_text() == digest.hexdigest():
        return True, inputs

    run = subprocess.run(command, check=False, capture_output=True, text=True)
    if run.returncode == 0:
        stamp.write_text(digest.hexdigest())
        print(f"clang-tidy: {unit.name} passed", flush=True)
    else:
        print(f"clang-tidy: {unit.name} FAILED\n{run.stdout or run.stderr}", flush=True)
    return run.returncode == 0, inputs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder in which everything is built")
    parser.add_argument("--fix", action="store_true", help="reformat instead of complaining")
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    files = project_files()

    mode = ["-i"] if arguments.fix else ["--dry-run", "--Werror"]
    command = [CLANG_FORMAT, *mode, *map(str, files + c_files())]
    formatted = subprocess.run(command, check=False).returncode == 0

    work = build / "lint"
    work.mkdir(exist_ok=True)
    version = subprocess.check_output([CLANG_TIDY, "--version"])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda unit: tidy(unit, work, version), read_units(build)))
    unchecked = set(files).difference(*(inputs for _, inputs in results))
    for file in sorted(unchecked):
        print(f"{file}: no target compiles it, so clang-tidy has not seen it")
    is_tidy = tidy_c() and all(passed for passed, _ in results)
    return 0 if formatted and is_tidy and not unchecked else 1


if __name__ == "__main__":
    sys.exit(main())

"""Runs a recipe of "Getting the core" as it is printed, in an empty folder.

Usage: recipes_test.py WAYSMITH clone|git gcc|clang
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from manual import ROOT, built_command, read_page

COMPILERS = {"gcc": {"cc": "gcc", "c++": "g++"}, "clang": {"cc": "clang", "c++": "clang++"}}
# Up to the gate, which shuts, and then round the wall.
WALK = "103 49,105 49,107 49,107 47,107 45,109 45,111 45,11[13] 47,113 49"


def blocks(language):
    page = read_page(ROOT / "docs/library.md")
    own = [block for block in page.blocks if block.language == language]
    return ["".join(line.text + "\n" for line in block.lines) for block in own]


class Machine:
    """A home folder, and one compiler behind `cc` and `c++`."""

    def __init__(self, home, compiler):
        self.home = home
        tools = Path(tempfile.mkdtemp(dir=home))
        for name, program in COMPILERS[compiler].items():
            (tools / name).symlink_to(shutil.which(program))
        self.environment = {
            "HOME": str(home),
            "PATH": f"{tools}:{os.environ['PATH']}",
            "WAYSMITH_URL": f"file://{home}/repository",
            "CMAKE_PREFIX_PATH": f"{home}/waysmith",
            "PKG_CONFIG_PATH": f"{home}/waysmith/lib/pkgconfig",
            "CMAKE_EXPORT_COMPILE_COMMANDS": "ON",
        }

    def run(self, commands, folder):
        for command in commands.splitlines():
            done = subprocess.run(["sh", "-c", command], cwd=folder, env=self.environment,
                                  stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
            if done.returncode != 0 or "warning:" in done.stdout:
                sys.exit(f"{command}\n{done.stdout}")
        return done.stdout

    def build_walk(self, commands, program, project=""):
        game = Path(tempfile.mkdtemp(dir=self.home))
        for example in ("walk.cpp", "walk.c"):
            shutil.copy(ROOT / "examples" / example, game)
        (game / "CMakeLists.txt").write_text(project)
        self.run(commands, game)
        printed = self.run(f"{program} ~/courtyard.wsnav gate", game)
        steps = ",".join(line.replace(".0 5.0", "").removesuffix(".0")
                         for line in printed.splitlines())
        if not re.fullmatch(WALK, steps):
            sys.exit(f"After {commands}, the example printed:\n{printed}")
        return game


def make_repository(machine):
    """Of the files as they are now, committed or not."""
    repository = machine.home / "repository"
    shutil.copytree(ROOT, repository, ignore=shutil.ignore_patterns("build", ".git"))
    machine.run("git init -q -b main && git add .\n"
                "git -c user.name=test -c user.email=test@example.invalid commit -qm Copy",
                repository)
    return repository


def check_clone(machine):
    """What it installs then serves as the package, to both compilers."""
    package_commands, without_cmake, _, clone_commands = blocks("sh")[:4]
    machine.run(clone_commands, make_repository(machine))
    include = machine.home / "waysmith/include"
    for header in sorted(include.rglob("*.h*")):
        machine.run(f"echo '#include <{header.relative_to(include)}>' | "
                    "c++ -std=c++20 -fsyntax-only -I. -x c++ -", include)
    for compiler in COMPILERS:
        user = Machine(machine.home, compiler)
        user.build_walk(package_commands, "build/walk-cpp", blocks("cmake")[0])
        for command in without_cmake.splitlines():
            user.build_walk(command, "./walk")


def check_git(machine):
    """The game gets no Qt, no tests and none of the project's flags, and installs nothing."""
    make_repository(machine)
    machine.environment["CXXFLAGS"] = "-fno-exceptions -fno-rtti"
    game = machine.build_walk(blocks("sh")[2], "build/walk-cpp", blocks("cmake")[1])
    for entry in json.loads((game / "build/compile_commands.json").read_text()):
        found = re.search(r" -W[a-z]+|Qt|waysmith-src/(tests|editor|plugins)", entry["command"])
        if found:
            sys.exit(f"The game's build was given {found[0]}")
    machine.run("cmake --install build --prefix ~/game && test ! -e ~/game", game)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        own = Machine(Path(scratch), sys.argv[3])
        own.run(f"'{built_command()}' bake '{ROOT}/examples/courtyard.wslevel' -o courtyard.wsnav",
                scratch)
        {"clone": check_clone, "git": check_git}[sys.argv[2]](own)

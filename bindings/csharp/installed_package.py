"""Installs the NuGet package in an empty project outside the checkout, as the manual says, and runs
the manual's code and the example there."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from toolchain import ROOT, SETTINGS, dotnet, manual_blocks

# Up to the gate, which shuts, and then round the wall.
WALK = "103 49,105 49,107 49,107 47,107 45,109 45,111 45,11[13] 47,113 49,"


def shell(commands: str, folder: Path, home: Path) -> str:
    environment = {**os.environ, **SETTINGS, "HOME": str(home), "DOTNET_CLI_HOME": str(home),
                   "NUGET_PACKAGES": str(home / "cache"),
                   "DOTNET_ROOT": str(dotnet().resolve().parent),
                   "PATH": f"{dotnet().parent}{os.pathsep}{os.environ['PATH']}"}
    environment.pop("LD_LIBRARY_PATH", None)
    done = subprocess.run(["sh", "-ec", commands], cwd=folder, env=environment, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    if done.returncode != 0:
        sys.exit(f"{commands}\n{done.stdout}")
    return done.stdout


def check(package: Path) -> None:
    install, start = manual_blocks("csharp.md", "sh")[:2]
    code, printed = manual_blocks("csharp.md", "csharp"), manual_blocks("csharp.md", "text")
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        (home / "packages").mkdir()
        shutil.copy(package, home / "packages")
        # No test goes to the network.
        settings = home / ".nuget/NuGet/NuGet.Config"
        settings.parent.mkdir(parents=True)
        settings.write_text("<configuration><packageSources><clear/></packageSources>"
                            "</configuration>", encoding="utf-8")
        shell(install, home, home)
        game = home / "Game"

        def run(program: str, commands: str, wanted: str) -> None:
            (game / "Program.cs").write_text(program, encoding="utf-8")
            if not re.fullmatch(wanted, output := shell(commands, game, home)):
                sys.exit(f"{program}\nprinted:\n{output}")

        run(code[0], start, re.escape(printed[0]))
        # The page's later blocks go on from the first. The last line bakes a level for the example.
        level = ROOT / "examples/courtyard.wslevel"
        run("".join(code) + 'File.WriteAllBytes("courtyard.wsnav", '
            f'World.Parse(File.ReadAllText(@"{level}")).Bake());', start,
            re.escape("".join(printed)))
        run((ROOT / "examples/Walk.cs").read_text(encoding="utf-8"),
            "dotnet run courtyard.wsnav gate", WALK.replace(" ", ".0 5.0 ").replace(",", ".0\n"))
    print("The NuGet package runs the manual's code and the example")

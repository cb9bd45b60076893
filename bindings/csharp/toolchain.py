"""What the commands for C# and for Unity share: the .NET SDK and the native libraries."""

import argparse
import functools
import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
VERSION = re.findall(r"waysmith_core VERSION ([\d.]+)",
                     (ROOT / "core/CMakeLists.txt").read_text(encoding="utf-8"))[0]
HOST = "-".join([{"win32": "win", "darwin": "osx"}.get(sys.platform, "linux"),
                 "arm64" if platform.machine().lower() in ("arm64", "aarch64") else "x64"])
FILE_NAMES = {"win": "waysmith.dll", "linux": "libwaysmith.so", "android": "libwaysmith.so",
              "osx": "libwaysmith.dylib", "ios": "libwaysmith.a"}
SETTINGS = {
    "DOTNET_NOLOGO": "1", "DOTNET_CLI_TELEMETRY_OPTOUT": "1", "DOTNET_LTTNG": "0",
    "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1", "DOTNET_GENERATE_ASPNET_CERTIFICATE": "0",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
    # No server outlives the command.
    "UseSharedCompilation": "false", "MSBUILDDISABLENODEREUSE": "1",
    "Python": sys.executable,
}


def run(*command: str | Path, **variables: str) -> None:
    done = subprocess.run(command, env={**os.environ, **SETTINGS, **variables}, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} ended with {done.returncode}")


@functools.cache
def dotnet() -> Path:
    """The one on the path, or else conda-forge's, which is installed under build/."""
    if found := shutil.which("dotnet"):
        return Path(found)
    own = BUILD / "dotnet/lib/dotnet/dotnet"
    if not own.exists():
        if not shutil.which("micromamba"):
            sys.exit("This needs the .NET SDK, 8 or later, on the path, or micromamba to get it.")
        run("micromamba", "create", "-qy", "-p", BUILD / "dotnet", "-c", "conda-forge",
            "dotnet-sdk=8")
    return own


def compile_project(project: Path, *options: str) -> None:
    run(dotnet(), "build", project, "-c", "Release", "-v", "quiet", "-m:1", "-clp:NoSummary",
        *options)


def run_program(name: str, native: Path, *arguments: str | Path) -> None:
    """Runs a project that has been compiled, with the native library beside it."""
    folder = BUILD / "csharp/bin" / name / "release"
    shutil.copyfile(native, folder / file_name(HOST))
    run(dotnet(), folder / f"{name}.dll", *arguments)


def file_name(runtime: str) -> str:
    return FILE_NAMES[runtime.partition("-")[0]]


def native_library(argument: str) -> tuple[str, Path]:
    runtime, _, file = argument.rpartition("=")
    if runtime and not re.fullmatch(rf"({'|'.join(FILE_NAMES)})-(x86|x64|arm|arm64)", runtime):
        raise argparse.ArgumentTypeError(f"{runtime} is no platform, such as win-x64")
    if not Path(file).is_file():
        raise argparse.ArgumentTypeError(f"there is no file {file}")
    return runtime or HOST, Path(file).resolve()


def command_line(usage: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=usage)
    parser.add_argument(
        "--native", type=native_library, action="append", default=[], metavar="[PLATFORM=]FILE",
        help="a built library of the C API, for this machine or for a platform such as win-x64 or "
             "android-arm64. It may be repeated. This machine's is built unless it is given")
    return parser


def libraries_to_ship(usage: str | None) -> dict[str, Path]:
    """By the command line of a command that builds a package."""
    parser = command_line(usage)
    parser.add_argument("--without-capture", action="store_true",
                        help="leave recording and listening out of the library that is built")
    arguments = parser.parse_args()
    if arguments.without_capture and HOST in dict(arguments.native):
        parser.error("--without-capture cannot change a library that is already built")
    return native_libraries(arguments.native, has_capture=not arguments.without_capture)


def native_libraries(given: list[tuple[str, Path]], has_capture: bool = True) -> dict[str, Path]:
    libraries = dict(given)
    if HOST not in libraries:
        core = BUILD / "csharp/native"
        run("cmake", "-S", ROOT / "bindings/csharp", "-B", core, "-DCMAKE_BUILD_TYPE=Release",
            f"-DWAYSMITH_CAPTURE={'ON' if has_capture else 'OFF'}")
        run("cmake", "--build", core, "--config", "Release", "--target", "waysmith_c",
            "--parallel", str(os.cpu_count() or 1))
        libraries[HOST] = next(core.rglob(f"*waysmith{Path(file_name(HOST)).suffix}")).resolve()
    return libraries


def empty_folder(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def manual_blocks(page: str, language: str) -> list[str]:
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)

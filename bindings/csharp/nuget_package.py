"""Packs the C# library and the native ones as a NuGet package."""

import shutil
from pathlib import Path

from toolchain import BUILD, ROOT, VERSION, dotnet, empty_folder, file_name, run


def pack(libraries: dict[str, Path]) -> Path:
    runtimes = empty_folder(BUILD / "csharp/runtimes")
    for runtime, library in libraries.items():
        shutil.copyfile(library, empty_folder(runtimes / runtime / "native") / file_name(runtime))
    package = BUILD / f"packages/Waysmith.{VERSION}.nupkg"
    package.unlink(missing_ok=True)
    run(dotnet(), "pack", ROOT / "bindings/csharp/Waysmith", "-c", "Release", "-v", "quiet",
        "-o", package.parent, f"-p:Runtimes={runtimes}")
    return package

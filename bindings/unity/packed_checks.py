"""Unpacks the Unity package, and runs it and the manual's code on a stand-in for Unity."""

import re
import shutil
import sys
from pathlib import Path

from toolchain import (BUILD, HOST, ROOT, compile_project, empty_folder, file_name, manual_blocks,
                       run_program)

TESTS = ROOT / "bindings/unity/Tests"


def check_metas(package: Path) -> None:
    assets = [own for own in package.rglob("*")
              if own.suffix != ".meta" and "~" not in str(own.relative_to(package))]
    guids = {re.findall(r"guid: (\w{32})\n", Path(f"{own}.meta").read_text("utf-8"))[0]
             for own in assets}
    if len(guids) != len(assets):
        sys.exit("Two of the Unity package's files have the same id")


def check_ios() -> None:
    folder = BUILD / "unity/ios"
    compile_project(TESTS / "UnityRuntime", "-p:DefineConstants=UNITY_IOS",
                    f"-p:ArtifactsPath={folder}")
    if b"\0__Internal\0" not in (folder / "bin/UnityRuntime/release/UnityRuntime.dll").read_bytes():
        sys.exit("On iOS, the library does not look for its functions in the program itself")


def check(tarball: Path) -> None:
    folder = empty_folder(BUILD / "unity/installed")
    shutil.unpack_archive(tarball, folder)
    check_metas(folder / "package")
    for number, code in enumerate(manual_blocks("unity.md", "csharp")):
        (folder / f"Manual{number}.cs").write_text(code, encoding="utf-8")
    compile_project(TESTS / "UnityTests")
    run_program("UnityTests", folder / "package/Plugins" / HOST / file_name(HOST), ROOT)
    check_ios()

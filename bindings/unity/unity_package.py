"""Packs the components, the C# library's sources and the native libraries for Unity."""

import json
import shutil
import sys
import tarfile
import uuid
from pathlib import Path

import generate
from toolchain import BUILD, ROOT, VERSION, empty_folder, file_name

FOLDER = BUILD / "unity/package"
# For each platform: Unity's name for it, its processor, and the system of an editor that loads it.
PLATFORMS = {
    "win-x64": ("Standalone: Win64", "x86_64", "Windows"),
    "win-x86": ("Standalone: Win", "x86", None),
    "linux-x64": ("Standalone: Linux64", "x86_64", "Linux"),
    "osx-x64": ("Standalone: OSXUniversal", "x86_64", "OSX"),
    "osx-arm64": ("Standalone: OSXUniversal", "ARM64", "OSX"),
    "android-arm64": ("Android: Android", "ARM64", None),
    "android-arm": ("Android: Android", "ARMv7", None),
    "android-x64": ("Android: Android", "X86_64", None),
    "ios-arm64": ("iPhone: iOS", "AnyCPU", None),
}


def platform_entry(name: str, is_enabled: bool, **settings: str) -> str:
    lines = "".join(f"\n        {key}: {value}" for key, value in settings.items())
    return (f"  - first:\n      {name}\n    second:\n      enabled: {int(is_enabled)}\n"
            f"      settings:{lines or ' {}'}\n")


def plugin_settings(runtime: str) -> str:
    name, cpu, editor = PLATFORMS[runtime]
    return "".join([
        "PluginImporter:\n  serializedVersion: 2\n  platformData:\n",
        platform_entry("Any: ", False),
        platform_entry("Editor: Editor", editor is not None, CPU=cpu if editor else "AnyCPU",
                       DefaultValueInitialized="true", OS=editor or "AnyOS"),
        platform_entry(name, True, CPU=cpu)])


def write_meta(asset: Path) -> None:
    """Unity ignores a package's file that has none. Scenes refer to scripts by these ids, so an
    id comes from the file's path, and a script that moves loses its place in users' scenes."""
    path = asset.relative_to(FOLDER)
    guid = uuid.uuid5(uuid.NAMESPACE_URL, f"waysmith/{path.as_posix()}").hex
    rest = "folderAsset: yes\n" if asset.is_dir() else ""
    if asset.is_file() and path.parts[0] == "Plugins":
        rest = plugin_settings(asset.parent.name)
    Path(f"{asset}.meta").write_bytes(f"fileFormatVersion: 2\nguid: {guid}\n{rest}".encode())


def pack(libraries: dict[str, Path]) -> Path:
    if unknown := libraries.keys() - PLATFORMS.keys():
        sys.exit(f"Unity has no {', '.join(sorted(unknown))}. It has {', '.join(PLATFORMS)}.")
    shutil.copytree(ROOT / "bindings/unity/package", empty_folder(FOLDER), dirs_exist_ok=True)
    manifest = {**json.loads((FOLDER / "package.json").read_bytes()), "version": VERSION}
    (FOLDER / "package.json").write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
    shutil.copyfile(ROOT / "LICENSE", FOLDER / "LICENSE.md")
    manual = empty_folder(FOLDER / "Documentation~")
    for page in ("unity.md", "csharp.md"):
        shutil.copyfile(ROOT / "docs" / page, manual / page)

    # As sources, so that Unity can compile them with `__Internal` for iOS.
    sources = empty_folder(FOLDER / "Runtime/Library")
    for source in (ROOT / "bindings/csharp/Waysmith").glob("*.cs"):
        shutil.copyfile(source, sources / source.name)
    (sources / "Generated.cs").write_text(generate.source(), encoding="utf-8")
    for runtime, library in libraries.items():
        shutil.copyfile(library, empty_folder(FOLDER / "Plugins" / runtime) / file_name(runtime))

    for asset in sorted(FOLDER.rglob("*")):
        if not asset.name.endswith("~") and not asset.is_relative_to(manual):
            write_meta(asset)
    package = BUILD / f"packages/{manifest['name']}-{VERSION}.tgz"
    package.parent.mkdir(exist_ok=True)
    with tarfile.open(package, "w:gz", format=tarfile.USTAR_FORMAT) as archive:
        archive.add(FOLDER, "package")
    return package

"""A script makes each of the manual's pictures, and none is too large to load at once."""

from collections.abc import Iterator

from manual import ROOT, finish

MOST_BYTES = 1_500_000


def faults() -> Iterator[str]:
    window = (ROOT / "tools/screenshots/guides.cpp").read_text(encoding="utf-8")
    others = "".join(script.read_text(encoding="utf-8")
                     for script in [*ROOT.glob("bindings/*/screenshot"), *ROOT.glob("tools/*.py")])
    for picture in sorted(ROOT.glob("docs/images/*")):
        name = picture.relative_to(ROOT).as_posix()
        # The pictures of a series are named for it, as in attach-before.png.
        takes = {picture.stem, picture.stem.rpartition("-")[0]}
        if not any(f'{{"{take}",' in window for take in takes) and name not in others:
            yield f"{name}: no script makes it"
        if picture.stat().st_size > MOST_BYTES:
            yield f"{name}: it is over {MOST_BYTES} bytes"


if __name__ == "__main__":
    finish(faults())

"""The manual's pages, split into prose and fenced blocks, and how a check reports on them."""

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

# The variable names an installed copy.
ROOT = Path(os.environ.get("WAYSMITH_MANUAL", Path(__file__).parents[2])).resolve()


@dataclass
class Line:
    place: str  # Such as "docs/play.md:12".
    text: str


@dataclass
class Block:
    place: str
    language: str
    lines: list[Line] = field(default_factory=list)


@dataclass
class Page:
    path: Path
    prose: list[Line] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)


def read_page(path: Path) -> Page:
    page = Page(path)
    is_fenced = False
    for number, text in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        place = f"{path.relative_to(ROOT)}:{number}"
        if text.lstrip().startswith("```"):
            is_fenced = not is_fenced
            if is_fenced:
                page.blocks.append(Block(place, text.strip().lstrip("`")))
        else:
            (page.blocks[-1].lines if is_fenced else page.prose).append(Line(place, text))
    return page


def pages() -> list[Page]:
    return [read_page(path) for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])]


def built_command() -> Path:
    """The `waysmith` under test, which is each check's one argument."""
    return Path(sys.argv[1]).resolve()


def finish(faults: Iterable[str]) -> None:
    """Prints the faults, and exits with 1 if there are any."""
    sys.exit("\n".join(faults) or None)

"""Draws docs/images/architecture.svg, with the folders in the order of the layering test."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WIDTH = 800
GAP = 26
LINE = 20
LETTER = 7.2  # The mean width of one, with some to spare.


@dataclass
class Box:
    name: str
    purpose: str
    words: list[str]
    fill: str
    edge: str
    width: int
    left: int = 10
    top: int = 10

    def lines(self) -> list[str]:
        return textwrap.wrap(" ".join(self.words), int((self.width - 28) / LETTER))

    def bottom(self) -> int:
        return self.top + 44 + LINE * len(self.lines())

    def svg(self) -> list[str]:
        x = self.left + 14
        return [
            f'<rect x="{self.left}" y="{self.top}" width="{self.width}" '
            f'height="{self.bottom() - self.top}" rx="8" fill="{self.fill}" stroke="{self.edge}"/>',
            f'<text x="{x}" y="{self.top + 24}"><tspan font-weight="bold">{self.name}</tspan>'
            f'<tspan dx="10" font-size="12" fill="#555">{self.purpose}</tspan></text>',
            *(f'<text x="{x}" y="{self.top + 48 + LINE * row}" font-size="13">{line}</text>'
              for row, line in enumerate(self.lines())),
        ]


def layers_in(*folders: str) -> list[str]:
    test = (ROOT / "tests/project/layering_test.cpp").read_text(encoding="utf-8")
    ranks = sorted(re.findall(r'\{"(\w+)", (\d+)\}', test), key=lambda rank: int(rank[1]))
    names = [name for name, _ in ranks if any((ROOT / own / name).is_dir() for own in folders)]
    return ", ".join(names).split()


def arrow(x: int, user: Box, used: Box) -> str:
    return (f'<path d="M{x} {user.bottom()}V{used.top}m-5 -8l5 8 5 -8" fill="none" stroke="#555" '
            'stroke-width="1.5"/>')


def main() -> None:
    editor = Box("editor", "the window and the command, on Qt", layers_in("editor"),
                 "#e8f0fb", "#5b83c0", 560)
    plugins = Box("plugins", "formats, searches, sight providers",
                  ["api: the interfaces, and the host that loads them"], "#e8f0fb", "#5b83c0", 470)
    tools = Box("core/tools", "no Qt, and never in a game",
                layers_in("core/tools", "core/tools/src", "core/tools/include/waysmith/tools"),
                "#fdf3df", "#c99a3a", 520)
    core = Box("core", "all that a game links", layers_in("core/src", "core/include/waysmith"),
               "#e6f4e8", "#4f9a5e", WIDTH - 20)
    game = Box("a game", "", ["C++, or any language through the C API"], "#f1f1f1", "#888", 190,
               left=600)

    shapes = []
    for upper, lower in ((editor, plugins), (plugins, tools), (tools, core)):
        lower.top = upper.bottom() + GAP
        shapes.append(arrow(240, upper, lower))
    shapes += [arrow(505, editor, tools), arrow(550, editor, core), arrow(695, game, core)]
    shapes += [shape for box in (editor, plugins, tools, core, game) for shape in box.svg()]

    height = core.bottom() + 10
    (ROOT / "docs/images/architecture.svg").write_text("\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" '
        f'height="{height}" font-family="sans-serif" font-size="15" fill="#1c1c1c">',
        f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>', *shapes, "</svg>\n",
    ]), encoding="utf-8")


if __name__ == "__main__":
    main()

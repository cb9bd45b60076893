"""Every link, anchor and picture of the manual resolves, and no page or picture is spare."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from manual import ROOT, finish, pages, read_page


def anchors(path: Path) -> set[str]:
    """As GitHub makes them from headings."""
    seen: Counter[str] = Counter()
    found = set()
    for line in read_page(path).prose:
        if heading := re.match(r"#+ +(.*)", line.text):
            words = re.sub(r"\]\([^)]*\)", "", heading[1]).strip().lower()
            slug = re.sub(r"[^\w -]", "", words).replace(" ", "-")
            found.add(f"{slug}-{seen[slug]}" if seen[slug] else slug)
            seen[slug] += 1
    return found


def relative_targets(text: str) -> list[str]:
    without_code = re.sub(r"`[^`]*`", "", text)
    targets = re.findall(r'(?:\]\(|^\[[^]]+\]: +|\b(?:src|href)=")([^)"\s]+)', without_code)
    return [target for target in targets if not re.match(r"[a-z]+:", target)]


def faults() -> Iterator[str]:
    unused = set(ROOT.glob("docs/images/*"))
    for page in pages():
        for line in page.prose:
            for target in relative_targets(line.text):
                name, _, anchor = unquote(target).partition("#")
                file = (page.path.parent / name).resolve() if name else page.path
                unused.discard(file)
                if not file.exists() or not file.is_relative_to(ROOT):
                    yield f"{line.place}: there is no {name}"
                elif anchor and file.suffix == ".md" and anchor not in anchors(file):
                    yield f"{line.place}: {file.name} has no heading #{anchor}"
    for picture in sorted(unused):
        yield f"{picture.relative_to(ROOT)}: no page shows it"
    index = (ROOT / "docs/README.md").read_text(encoding="utf-8")
    for path in sorted(ROOT.glob("docs/*.md")):
        if path.name != "README.md" and f"]({path.name})" not in index:
            yield f"docs/README.md does not list {path.name}"


if __name__ == "__main__":
    finish(faults())

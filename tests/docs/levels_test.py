"""Every whole level that the manual shows can be loaded."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from manual import built_command, finish, pages


def faults(file: Path) -> Iterator[str]:
    for block in (block for page in pages() for block in page.blocks):
        text = "\n".join(line.text for line in block.lines)
        if block.language != "json" or '"waysmith"' not in text:
            continue
        file.write_text(text, encoding="utf-8")
        command = [str(built_command()), "info", file.name]
        run = subprocess.run(command, cwd=file.parent, capture_output=True, text=True, check=False)
        if run.returncode != 0:
            yield f"{block.place}: {run.stderr.strip()}"
    if not file.exists():
        yield "the manual shows no level"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        finish(faults(Path(scratch, "example.wslevel")))

"""Runs the manual's commands, each page's in order, and refuses any that nothing tests."""

import re
import shlex
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from manual import ROOT, Block, Line, Page, finish, pages
from project_folder import ProjectFolder

RUN_HERE = {"waysmith", "git", "echo"}
# These build or install, which recipes_test.py, tests/project and the bindings' tests cover.
RUN_ELSEWHERE = {"./dev", "cmake", "pkg-config", "apt", "apt-get", "tar", "dotnet",
                 "bindings/godot/play"}
LANGUAGES = {"sh", "cpp", "cmake", "json", "text"}
# The pages that have a test of their own for these.
OWN_LANGUAGES = {
    "shipping.md": {"c", "csharp", "python"},
    "c-api.md": {"c"},
    "csharp.md": {"csharp"},
    "unity.md": {"csharp"},
    "web.md": {"js", "html"},
    "godot.md": {"gdscript"},
}

# Edits to adjacent rows, which plain git cannot merge.
MERGE = r"""
git config user.name Reader && git config user.email reader@example.invalid
git add . && git commit -qm base && git branch theirs
sed -i 's/"\.\.\.\.#\.\."/"#...#.."/' courtyard.wslevel && git commit -qam ours
git checkout -q theirs
sed -i 's/"\.\.\.\.\.\.\."$/"......#"/' courtyard.wslevel && git commit -qam theirs
git merge -q --no-edit -
grep -qF '"#...#.."' courtyard.wslevel
grep -qF '"......#"' courtyard.wslevel
"""


def programs_in(command: str) -> set[str]:
    words = shlex.shlex(command, posix=True, punctuation_chars=";&|")
    words.whitespace_split = True
    programs = set()
    is_first = True
    for word in words:
        if is_first and (word == "sudo" or re.match(r"\w+=", word)):
            continue
        if is_first:
            programs.add(word)
        is_first = word in {";", "&", "&&", "|", "||"}
    return programs


def joined_lines(block: Block) -> list[Line]:
    lines: list[Line] = []
    for line in block.lines:
        if lines and lines[-1].text.endswith("\\"):
            lines[-1] = Line(lines[-1].place, lines[-1].text[:-1] + line.text)
        else:
            lines.append(line)
    return lines


def commands_on(page: Page) -> list[Line]:
    """Those of its shell blocks, then those in its prose that name a file."""
    blocks = [block for block in page.blocks if block.language == "sh"]
    return [line for block in blocks for line in joined_lines(block)] + [
        Line(line.place, command)
        for line in page.prose
        for command in re.findall(r"`(waysmith [^`]*\b[a-z]+\.[a-z]+[^`]*)`", line.text)
    ]


def outputs_on(page: Page) -> dict[str, str]:
    """What the command's page shows a block to print, by the place of its last command."""
    return {joined_lines(block)[-1].place: "".join(line.text + "\n" for line in after.lines)
            for block, after in zip(page.blocks, page.blocks[1:])
            if (page.path.name, block.language, after.language) == ("command.md", "sh", "text")}


def without_times(output: str) -> str:
    return re.sub(r'(?<=seconds":)[\d.e+-]+', "", output)


def command_faults(page: Page) -> Iterator[str]:
    to_run = []
    for line in commands_on(page):
        programs = programs_in(line.text)
        if programs <= RUN_ELSEWHERE or "$(pkg-config " in line.text:
            continue
        if page.path.name == "web.md" and programs <= {"npm", "node"}:
            continue  # bindings/web/test runs them.
        if programs <= RUN_HERE:
            to_run.append(line)
        else:
            yield f"{line.place}: no test runs {line.text.strip()}"
    if not to_run:
        return
    with tempfile.TemporaryDirectory() as scratch:
        folder = ProjectFolder(Path(scratch))
        outputs = outputs_on(page)
        for line in to_run:
            fault = folder.run(line.text)
            shown = outputs.get(line.place, folder.printed)
            if fault:
                yield f"{line.place}: {fault}"
            elif without_times(shown) != without_times(folder.printed):
                yield f"{line.place}: it prints\n{folder.printed}"
            # Git takes any setting without a word, so only a merge shows that it is right.
            elif " merge.waysmith.driver " in line.text and (fault := folder.run(MERGE)):
                yield f"{line.place}: a merge with this driver ends with {fault}"


def dev_faults(page: Page, dev_help: str) -> Iterator[str]:
    commands = {"help", *re.findall(r"^  (\w+)", dev_help, re.MULTILINE)}
    benchmarks = re.findall(r"\w+", dev_help.partition("benchmark (")[2].partition(")")[0])
    for line in page.prose + [line for block in page.blocks for line in block.lines]:
        for command, name in re.findall(r"\./dev +([a-z][\w-]*)(?: ([a-z]\w*))?", line.text):
            if command not in commands:
                yield f"{line.place}: ./dev help does not list {command}"
            elif command == "bench" and name and name not in benchmarks:
                yield f"{line.place}: ./dev help does not list the benchmark {name}"


def language_faults(page: Page) -> Iterator[str]:
    """A block marked `bash` or `c++` would slip past every check."""
    known = LANGUAGES | OWN_LANGUAGES.get(page.path.name, set())
    for block in page.blocks:
        if block.language not in known:
            yield f"{block.place}: mark this block as one of {', '.join(sorted(known))}"


def faults() -> Iterator[str]:
    dev_help = subprocess.check_output([ROOT / "dev", "help"], text=True)
    for page in pages():
        yield from language_faults(page)
        yield from dev_faults(page, dev_help)
        yield from command_faults(page)


if __name__ == "__main__":
    finish(faults())

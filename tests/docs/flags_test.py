"""The command's page names each subcommand and flag that `--help` lists, and no other flag."""

import re
import subprocess
from collections.abc import Iterator

from manual import ROOT, built_command, finish

PAGE = "docs/command.md"
FLAG = r"(?<![\w-])--?[a-z][a-z-]*"


def help_of(*words: str) -> str:
    return subprocess.check_output([built_command(), *words, "--help"], text=True)


def options_in(help_text: str) -> list[list[str]]:
    """The spellings of each, such as -o and --output."""
    return [names.split(",") for names in re.findall(r"^  (-[\w,-]+)", help_text, re.MULTILINE)]


def faults() -> Iterator[str]:
    page = (ROOT / PAGE).read_text(encoding="utf-8")
    named = set(re.findall(FLAG, " ".join(re.findall(r"`([^`\n]+)`", page))))
    overview = help_of()
    commands = re.findall(r"^  (\w+)", overview.partition("Subcommands:")[2], re.MULTILINE)
    if not commands or not options_in(overview):
        yield "waysmith --help is not laid out as this check expects"

    for command in commands:
        if not re.search(rf"^\| `{command}[ `]", page, re.MULTILINE):
            yield f"{PAGE}: no row describes {command}"

    owners: dict[tuple[str, ...], list[str]] = {}
    for command, text in {"waysmith": overview, **{c: help_of(c) for c in commands}}.items():
        for spellings in options_in(text):
            owners.setdefault(tuple(spellings), []).append(command)
    for option, users in owners.items():
        if named.isdisjoint(option):
            yield f"{PAGE}: {option[-1]} is missing ({', '.join(users)})"
    for flag in sorted(named.difference(*owners)):
        yield f"{PAGE}: no command has {flag}"


if __name__ == "__main__":
    finish(faults())

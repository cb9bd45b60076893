"""The C API as data, read from waysmith.h, for each binding's generator to write its lowest layer.

    api = c_api.load()
    for function in api.functions.values(): ...
    layout = api.layout("WsQuery", pointer_bytes=4)

Run as a program, it prints the same as JSON. It understands only the forms that the header uses,
and refuses any other, so that no declaration is lost in silence.
"""

import dataclasses
import json
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

HEADER = Path(__file__).resolve().parents[2] / "core/include/waysmith/waysmith.h"

# In bytes. size_t is as large as a pointer.
SCALARS = {
    "char": 1, "uint8_t": 1, "int": 4, "int32_t": 4, "uint32_t": 4, "WsBool": 4,
    "uint64_t": 8, "double": 8,
}


@dataclass(frozen=True)
class Type:
    """A scalar, "size_t", "void", or the name of an enum, a struct, a handle or a callback."""

    name: str
    pointers: int = 0  # A handle has 1, and a place for a new one 2.
    is_const: bool = False  # Of what it points to. The call writes to any other, but a handle.
    is_array: bool = False  # A parameter declared with [], which counts among the pointers.


@dataclass(frozen=True)
class Variable:
    """A member of a struct, or a parameter."""

    name: str
    type: Type
    doc: str = ""


@dataclass(frozen=True)
class Constant:
    name: str
    value: int
    doc: str = ""


@dataclass(frozen=True)
class Enum:
    """It is an int32_t."""

    name: str
    values: tuple[Constant, ...]
    doc: str
    section: str


@dataclass(frozen=True)
class Struct:
    name: str
    members: tuple[Variable, ...]
    doc: str
    section: str

    @property
    def is_sized(self) -> bool:
        """Whether the caller must set its `size`."""
        return self.members[0].name == "size"


@dataclass(frozen=True)
class Function:
    """A function, or the type of a callback."""

    name: str
    result: Type
    parameters: tuple[Variable, ...]
    doc: str
    section: str


@dataclass(frozen=True)
class Layout:
    """In bytes, with each scalar aligned to its size, as on every platform but 32-bit x86 Unix."""

    size: int
    alignment: int
    offsets: dict[str, int]


@dataclass
class Api:
    """Each is in the header's order, so a struct comes after those that it holds."""

    doc: str = ""
    constants: dict[str, Constant] = field(default_factory=dict)
    handles: dict[str, str] = field(default_factory=dict)  # Their docs.
    enums: dict[str, Enum] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    callbacks: dict[str, Function] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)

    def layout_of(self, type: Type, pointer_bytes: int) -> Layout:
        if type.pointers > 0 or type.name == "size_t" or type.name in self.callbacks:
            return Layout(pointer_bytes, pointer_bytes, {})
        if type.name in self.structs:
            return self.layout(type.name, pointer_bytes)
        size = 4 if type.name in self.enums else SCALARS[type.name]
        return Layout(size, size, {})

    def layout(self, struct: str, pointer_bytes: int) -> Layout:
        end, alignment, offsets = 0, 1, {}
        for member in self.structs[struct].members:
            own = self.layout_of(member.type, pointer_bytes)
            offsets[member.name] = end + -end % own.alignment
            end = offsets[member.name] + own.size
            alignment = max(alignment, own.alignment)
        return Layout(end + -end % alignment, alignment, offsets)

    def takes_struct_by_value(self, function: Function) -> bool:
        """Only short forms do, and a binding can do without them."""
        return any(own.type.name in self.structs and own.type.pointers == 0
                   for own in function.parameters)


_COMMENT = r"/\*(?:(?!\*/).)*\*/"
_STATEMENT = re.compile(
    rf"\s*(?:(?P<comment>{_COMMENT})|(?P<directive>#[^\n]*)|extern \"C\" \{{|\}}"
    r"|(?P<declaration>(?:typedef|WS_API)[^;{]*(?:\{.*?\}[^;{}]*)?);)", re.S)


def _words(comment: str | None) -> str:
    """Paragraphs stay apart, and each becomes one line."""
    lines = [re.sub(r"^\s*\* ?", "", line) for line in (comment or "")[2:-2].split("\n")]
    return "\n\n".join(" ".join(part.split()) for part in "\n".join(lines).split("\n\n"))


def _variable(api: Api, text: str, doc: str = "") -> Variable:
    found = re.fullmatch(r"\s*(const )?(\w+)(\**)\s+(\w+)(\[\])?\s*", text)
    if found is None:
        raise ValueError(f"cannot read the declaration {text!r}")
    const, type, stars, name, brackets = found.groups()
    known = (SCALARS, ("size_t", "void"), api.handles, api.enums, api.structs, api.callbacks)
    if not any(type in names for names in known):
        raise ValueError(f"{name} has the unknown type {type}")
    return Variable(name, Type(type, len(stars) + bool(brackets), bool(const), bool(brackets)), doc)


def _entries(body: str, separator: str) -> list[tuple[str, str]]:
    """Each entry between braces, with the comment that follows it."""
    entry = rf"([^{separator}/]*[^{separator}/\s]){separator}?\s*({_COMMENT})?"
    if re.sub(entry, "", body, flags=re.S).strip():
        raise ValueError(f"cannot read {body!r}")
    return [(text.strip(), _words(comment)) for text, comment in re.findall(entry, body, re.S)]


def _function(api: Api, head: str, parameters: str, doc: str, section: str) -> Function:
    own = _variable(api, head)
    listed = [] if parameters == "void" else parameters.split(",")
    return Function(own.name, own.type, tuple(_variable(api, text) for text in listed), doc,
                    section)


def _declare(api: Api, text: str, doc: str, section: str) -> None:
    if found := re.fullmatch(r"typedef enum (\w+) WS_INT32 \{(.*)\} \1", text, re.S):
        values = tuple(Constant(entry.split(" = ")[0], int(entry.split(" = ")[1]), words)
                       for entry, words in _entries(found[2], ","))
        api.enums[found[1]] = Enum(found[1], values, doc, section)
    elif found := re.fullmatch(r"typedef struct (\w+) \{(.*)\} \1", text, re.S):
        members = tuple(_variable(api, entry, words) for entry, words in _entries(found[2], ";"))
        api.structs[found[1]] = Struct(found[1], members, doc, section)
    elif found := re.fullmatch(r"typedef struct (\w+) \1", text):
        api.handles[found[1]] = doc
    elif found := re.fullmatch(r"typedef (\w+) \(\*(\w+)\)\((.*)\)", text, re.S):
        api.callbacks[found[2]] = _function(api, f"{found[1]} {found[2]}", found[3], doc, section)
    elif found := re.fullmatch(r"WS_API ([^(]+)\((.*)\)", text, re.S):
        function = _function(api, found[1], found[2], doc, section)
        api.functions[function.name] = function
    elif text != "typedef int32_t WsBool":
        raise ValueError(f"cannot read the declaration {text!r}")


def parse(header: str) -> Api:
    """A comment goes with the declarations that follow it, up to a blank line."""
    api, doc, section, at = Api(), "", "", 0
    while found := _STATEMENT.match(header, at):
        at = found.end()
        if re.match(r"[ \t]*\n[ \t]*\n", found[0]):
            doc = ""
        if found["comment"]:
            doc = _words(found["comment"])
            api.doc = api.doc or doc
            section = doc.strip("= ") if doc.startswith("==") else section
        elif found["declaration"]:
            _declare(api, found["declaration"], doc, section)
        elif define := re.fullmatch(r"#define (WS_\w+) (\d+)", found["directive"] or ""):
            api.constants[define[1]] = Constant(define[1], int(define[2]), doc)
    if header[at:].strip():
        raise ValueError(f"cannot read the header from {header[at:].strip()[:60]!r}")
    return api


def load(header: Path = HEADER) -> Api:
    return parse(header.read_text(encoding="utf-8"))


def main() -> None:
    api = load()
    description = dataclasses.asdict(api)
    for name, struct in description["structs"].items():
        struct["is_sized"] = api.structs[name].is_sized
        for bits in (32, 64):
            struct[f"layout{bits}"] = dataclasses.asdict(api.layout(name, bits // 8))
    json.dump(description, sys.stdout, indent=1)


if __name__ == "__main__":
    main()

"""Writes the package's lowest layer from waysmith.h.

    generate.py TYPESCRIPT_FOLDER CPP_FOLDER

types.ts has the enums and structs as plain values, structs.ts copies them to and from the heap,
and calls.ts has a function for each call. exports.json names what the module exports, and
callbacks.cpp imports the callbacks and has the compiler confirm each offset.
"""

import json
import os
import re
import sys
import textwrap
from dataclasses import dataclass, field
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "generator"))
import c_api  # noqa: E402
from c_api import Enum, Function, Struct, Type, Variable  # noqa: E402

API = c_api.load()
POINTER_BYTES = 4
BANNER = "// Generated from waysmith.h by generate.py.\n"

# The module has no files, sockets, threads or assertions, and a game cannot point into its heap.
LEFT_OUT = {"wsOpen", "wsOpenMemory", "wsSetThreads", "wsSetAssertHandler", "wsRecordToFile",
            "wsListenForEditor", "wsEditorAddress", "wsEditorToken", "wsIsEditorAttached"}
# The other short forms only repeat what the full calls do.
SHORT_FORMS = {"wsMarker", "wsSetDoor"}
CALLS = [function for name, function in API.functions.items()
         if name in SHORT_FORMS or (function.section != "Short forms" and name not in LEFT_OUT)]
CALLBACKS = [API.callbacks[name] for name in API.callbacks if name != "WsAssertHandler"]

# JavaScript or the upper layer has the plain names.
RENAMED = {"WsObject": "LevelObject", "WsAgent": "AgentSnapshot", "WsAnswer": "AnswerSummary",
           "WsFlight": "FlightSummary"}
# A struct without a size must be given whole, except for these.
OPTIONAL = {("WsPoint", "z"), ("WsRect", "floor")}
# The TypeScript type, and the name of the codec in codecs.ts.
SCALARS = {"int32_t": ("number", "int32"), "uint32_t": ("number", "uint32"),
           "uint64_t": ("bigint", "uint64"), "double": ("number", "float64"),
           "WsBool": ("boolean", "bool"), "int": ("boolean", "bool")}


def lower_first(name: str) -> str:
    return name[0].lower() + name[1:]


def type_name(name: str) -> str:
    return RENAMED.get(name, name.removeprefix("Ws"))


def spellings(enum: Enum) -> dict[str, str]:
    """WsLayoutOddR is "oddR"."""
    if [value.value for value in enum.values] != list(range(len(enum.values))):
        raise ValueError(f"{enum.name} must count from 0")
    words = [re.findall(r"[A-Z][^A-Z]*", value.name) for value in enum.values]
    shared = len(os.path.commonprefix(words))
    return {value.name: lower_first("".join(own[shared:]))
            for value, own in zip(enum.values, words)}


SPELLINGS = {name: word for enum in API.enums.values() for name, word in spellings(enum).items()}


def comment(doc: str, indent: str = "") -> str:
    def respell(found: re.Match[str]) -> str:
        return f"'{SPELLINGS[found[0]]}'" if found[0] in SPELLINGS else type_name(found[0])

    lines = textwrap.wrap(re.sub(r"\bWs[A-Z]\w+", respell, doc), 92)
    return f"{indent}/** " + f"\n{indent} * ".join(lines) + " */\n" if lines else ""


def value_type(name: str, is_given: bool) -> str:
    if name == "uint64_t" and is_given:
        return "(bigint | number)"
    return SCALARS[name][0] if name in SCALARS else f"ws.{type_name(name)}"


def codec(name: str) -> str:
    return f"codecs.{SCALARS[name][1]}" if name in SCALARS else f"structs.{name}"


def list_type(name: str, is_given: bool) -> str:
    if name == "uint8_t":
        return "ArrayLike<number>" if is_given else "Uint8Array<ArrayBuffer>"
    return ("readonly " if is_given else "") + f"{value_type(name, is_given)}[]"


def items(name: str) -> str:
    """The `Items` that reads and writes an array of them."""
    own = {"uint8_t": "codecs.bytes", "char": "codecs.characters"}
    return own.get(name, f"{codec(name)}.items")


def handle_type(name: str) -> str:
    return f"Handle<'{lower_first(type_name(name))}'>"


def handle_kind(name: str) -> str:
    return f"'{lower_first(type_name(name))}'"


def is_text(type: Type) -> bool:
    return type.name == "char" and type.is_const


# Structs


def given_and_returned() -> tuple[set[str], set[str]]:
    """The structs that calls read, and those that they write."""
    def with_members(names: set[str]) -> set[str]:
        names &= set(API.structs)
        inner = {member.type.name for name in names for member in API.structs[name].members}
        return names | (with_members(inner) if names else set())

    types = [parameter.type for function in CALLS for parameter in function.parameters]
    return (with_members({type.name for type in types if type.is_const}),
            with_members({type.name for type in types if not type.is_const}))


GIVEN, RETURNED = given_and_returned()


def count_of(struct: Struct, member: Variable) -> str | None:
    """The member that says how long this one's array is."""
    if not member.type.pointers or member.type.name in {"char", "void", *API.handles}:
        return None
    name = "cellCount" if member.type.name == "uint8_t" else member.name.removesuffix("s") + "Count"
    if name not in {other.name for other in struct.members}:
        raise ValueError(f"{struct.name} has no {name} for {member.name}")
    return name


def shown_members(struct: Struct) -> list[Variable]:
    hidden = {"size", *(count_of(struct, member) for member in struct.members)}
    return [member for member in struct.members
            if member.name not in hidden and member.type.name != "void"]


def is_optional(struct: Struct, member: Variable) -> bool:
    return struct.name in GIVEN and (struct.is_sized or (struct.name, member.name) in OPTIONAL)


def is_place(member: Variable) -> bool:
    """One that is there but undefined is refused, as it would stand for 0,0."""
    return member.type.name in API.structs and not member.type.pointers


def lists_names(member: Variable) -> bool:
    return is_text(member.type) and member.name.endswith("s")


def member_type(struct: Struct, member: Variable) -> str:
    name = member.type.name
    if is_text(member.type):
        return "readonly string[]" if lists_names(member) else "string"
    if name in API.handles:
        return f"{{ readonly handle: {handle_type(name)} }}"
    if member.type.pointers:
        return list_type(name, True)
    own = value_type(name, struct.name not in RETURNED)
    return f"Required<{own}>" if name == "WsPoint" and struct.name not in GIVEN else own


def declare_struct(struct: Struct) -> str:
    members = "".join(
        comment(member.doc, "  ") + f"  {member.name}"
        + (f"?: {member_type(struct, member)}{'' if is_place(member) else ' | undefined'};\n"
           if is_optional(struct, member) else f": {member_type(struct, member)};\n")
        for member in shown_members(struct))
    return comment(struct.doc) + f"export interface {type_name(struct.name)} {{\n{members}}}\n"


def returned_type(name: str) -> str:
    return "Required<ws.Point>" if name == "WsPoint" else value_type(name, False)


def write_member(struct: Struct, member: Variable) -> str:
    offsets = API.layout(struct.name, POINTER_BYTES).offsets
    name, at = member.type.name, f"$at + {offsets[member.name]}"
    value = f"{member.name}, '{member.name}'"
    if is_text(member.type):
        pointer = f"codecs.{'lines' if lists_names(member) else 'text'}({value})"
        step = f"codecs.writePointer({at}, {pointer});"
    elif name in API.handles:
        step = f"codecs.writePointer({at}, numberOfOwner({value}, {handle_kind(name)}));"
    elif name in API.callbacks:
        step = (f"{{ codecs.writePointer({at}, callbacks.addressOf('{name}')); "
                f"codecs.writePointer($at + {offsets[member.name + 'Context']}, "
                f"callbacks.contextOf({value})); }}")
    elif count := count_of(struct, member):
        step = f"codecs.writeList({at}, $at + {offsets[count]}, {items(name)}, {value});"
    else:
        known = f" as {value_type(name, True)}" if is_place(member) and struct.is_sized else ""
        step = f"{codec(name)}.write({at}, {member.name}{known}, '{member.name}');"
    if not is_optional(struct, member):
        return step
    test = f"'{member.name}' in $value" if is_place(member) else f"{member.name} !== undefined"
    return f"if ({test}) {step}"


def struct_codec(struct: Struct) -> str:
    layout, members = API.layout(struct.name, POINTER_BYTES), shown_members(struct)
    parts = [f"  size: {layout.size},", f"  isSized: {str(struct.is_sized).lower()},"]
    if struct.name in GIVEN:
        names = [member.name for member in members]
        parts += [f"  keys: {names},", "  write($at, $value) {",
                  f"    const {{ {', '.join(names)} }} = $value;",
                  *(f"    {write_member(struct, member)}" for member in members), "  },"]
    if struct.name in RETURNED:
        parts += ["  read: (at) => ({",
                  *(f"    {member.name}: {codec(member.type.name)}"
                    f".read(at + {layout.offsets[member.name]}),"
                    for member in members if not member.type.pointers), "  }),"]
    given = value_type(struct.name, True) if struct.name in GIVEN else "never"
    returned = returned_type(struct.name) if struct.name in RETURNED else "never"
    body = "\n".join(parts)
    return f"export const {struct.name} = codecs.struct<{given}, {returned}>({{\n{body}\n}});\n"


def used_structs() -> list[Struct]:
    return [struct for struct in API.structs.values() if struct.name in GIVEN | RETURNED]


def declare_enum(enum: Enum) -> str:
    values = "".join(f"\n{comment(value.doc, '  ')}  | '{SPELLINGS[value.name]}'"
                     for value in enum.values)
    return comment(enum.doc) + f"export type {type_name(enum.name)} ={values};\n"


def heard_type(type: Type) -> str:
    """Of a callback's parameter."""
    if type.is_array:
        return list_type(type.name, False)
    return "string" if is_text(type) else value_type(type.name, False)


def declare_callback(callback: Function) -> str:
    parameters = ", ".join(f"{own.name}: {heard_type(own.type)}" for own in callback.parameters
                           if own.name not in {"context", "count"})
    result = {"void": "void", "WsBool": "unknown"}.get(callback.result.name, "number")
    return (comment(callback.doc)
            + f"export type {type_name(callback.name)} = ({parameters}) => {result};\n")


def types_file() -> str:
    text = "\n".join([
        BANNER + "import type { Handle } from '../handle.js';\n",
        *(comment(own.doc) + f"export const {own.name.removeprefix('WS_')} = {own.value};\n"
          for own in API.constants.values()),
        *map(declare_enum, API.enums.values()), *map(declare_callback, CALLBACKS),
        *map(declare_struct, used_structs())])
    return re.sub(r"\bws\.(?=[A-Z])", "", text)


def structs_file() -> str:
    return "\n".join([
        BANNER + "import * as callbacks from '../callbacks.js';\n"
        "import * as codecs from '../codecs.js';\n"
        "import { numberOfOwner } from '../handle.js';\n"
        "import type * as ws from './types.js';\n",
        *(f"export const {enum.name} = codecs.choice<ws.{type_name(enum.name)}>("
          f"{list(spellings(enum).values())});" for enum in API.enums.values()), "",
        *map(struct_codec, used_structs())]).replace("structs.", "")


# Calls


@dataclass
class Call:
    """The pieces of one TypeScript function, gathered from the parameters in order."""

    function: Function
    parameters: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    results: list[tuple[str, str, str]] = field(default_factory=list)  # Name, type, expression.
    uncounted: list[str] = field(default_factory=list)  # Given arrays that await their count.
    length: str = ""  # Of the arrays that the call fills whole.
    has_list: bool = False

    def may_be_null(self, name: str) -> bool:
        return any(re.search(rf"\b{name}\b", sentence) and "null" in sentence
                   for sentence in self.function.doc.split(". "))

    def take(self, name: str, type: str, argument: str, may_be_null: bool = False) -> None:
        self.parameters.append(f"{name}: {type}{' | undefined' if may_be_null else ''}")
        self.arguments.append(f"{name} === undefined ? 0 : {argument}" if may_be_null else argument)

    def add_given(self, own: Variable) -> None:
        name, type, value = own.name, own.type.name, f"{own.name}, '{own.name}'"
        if type in API.callbacks:
            self.take(name, value_type(type, True), f"callbacks.addressOf('{type}')", True)
            self.arguments.append(f"{name} === undefined ? 0 : callbacks.contextOf({value})")
        elif type in API.handles:
            self.take(name, handle_type(type), f"numberOf({value}, {handle_kind(type)})",
                      self.may_be_null(name))
        elif is_text(own.type):
            self.take(name, "string", f"codecs.text({value})", self.may_be_null(name))
        elif own.type.is_array:
            self.uncounted.append(name)
            self.take(name, list_type(type, True), f"{items(type)}.write({value}, {name}Length)")
        elif own.type.pointers:
            self.take(name, value_type(type, True), f"{codec(type)}.place({value})")
        else:
            self.take(name, value_type(type, True), f"{codec(type)}.toNumber({value})")

    def add_count(self, own: Variable) -> None:
        if not self.uncounted:
            self.add_given(own)
            self.steps.append(f"codecs.uint32.toNumber({own.name}, '{own.name}');")
            self.length = own.name
            return
        self.length = f"{self.uncounted[0]}Length"
        for name in self.uncounted:
            same = "" if name == self.uncounted[0] else f", {self.length}"
            self.steps.append(f"const {name}Length = codecs.lengthOf({name}, '{name}'{same});")
        self.uncounted.clear()
        self.arguments.append(self.length)

    def add_list(self, own: Variable) -> None:
        """`items, capacity, count`. The capacity is an argument if the doc gives it a meaning."""
        name, type = own.name, own.type.name
        capacity = "undefined"
        if "`capacity`" in self.function.doc:
            self.parameters.append("capacity: number")
            capacity = "codecs.uint32.toNumber(capacity, 'capacity')"
        self.steps.append(f"const $list = new List('{self.function.name}', {items(type)}, "
                          f"{capacity});")
        self.arguments += ["$list.at", "$list.capacity", "$list.countAt"]
        self.results.append((name, self.filled_type(type), "$list.read()"))
        self.has_list = True

    @staticmethod
    def filled_type(type: str) -> str:
        own = {"char": "string", "uint8_t": list_type("uint8_t", False)}
        return own.get(type, f"{returned_type(type)}[]")

    def add_returned(self, own: Variable) -> None:
        name, type = own.name, own.type.name
        if type in API.handles:
            room, result = "codecs.uint32.items.reserve(1)", handle_type(type)
            read = f"new Handle({handle_kind(type)}, codecs.uint32.read({name}At))"
        elif own.type.is_array:
            room, result = f"{items(type)}.reserve({self.length})", self.filled_type(type)
            read = f"{items(type)}.read({name}At, {self.length})"
        else:
            room, result = f"{items(type)}.reserve(1)", returned_type(type)
            read = f"{codec(type)}.read({name}At)"
        self.steps.append(f"const {name}At = {room};")
        self.arguments.append(f"{name}At")
        self.results.append((name, result, read))


def gather(function: Function) -> Call:
    call, rest = Call(function), list(function.parameters)
    while rest:
        own = rest.pop(0)
        is_handle = own.type.name in API.handles and own.type.pointers == 1
        if own.name == "context":
            continue
        if not own.type.pointers and re.fullmatch(r"count|\w+Count", own.name):
            call.add_count(own)
        elif own.type.is_const or is_handle or not own.type.pointers:
            call.add_given(own)
        elif [next.name for next in rest[:2]] == ["capacity", "count"]:
            call.add_list(own)
            del rest[:2]
        else:
            call.add_returned(own)
    if call.uncounted:
        raise ValueError(f"{function.name} has no count for {call.uncounted[0]}")
    return call


def outcome_of(call: Call) -> tuple[str, list[str]]:
    """The result's type, and the statements that make the call and return it."""
    function = call.function
    given = [own for own in call.arguments if not own.startswith("$list.")]
    # Worked out once, as a call whose list did not fit is made again.
    lines = [f"const a{index} = {own};" for index, own in enumerate(given)]
    names = iter(range(len(given)))
    passed = ", ".join(own if own.startswith("$list.") else f"a{next(names)}"
                       for own in call.arguments)
    native = f"engine.run(() => (engine.exports as unknown as Exports).{function.name}({passed}))"
    if function.result.name != "WsStatus":
        if is_text(function.result):
            return "string", [*lines, f"return codecs.readText({native});"]
        return value_type(function.result.name, False), [*lines, f"return {native};"]

    status = f"$list.fill(() => {native})" if call.has_list else native
    results = list(call.results)
    if "WsSearching" in function.doc:
        lines.append(f"const isSearching = check({status}) === 'searching';")
        results.append(("isSearching", "boolean", "isSearching"))
    else:
        lines.append(f"check({status});")
    if not results:
        return "void", lines
    if len(results) == 1:
        return results[0][1], [*lines, f"return {results[0][2]};"]
    types = "; ".join(f"{name}: {type}" for name, type, _ in results)
    values = ", ".join(f"{name}: {read}" for name, _, read in results)
    return f"{{ {types} }}", [*lines, f"return {{ {values} }};"]


def define_call(function: Function) -> str:
    call = gather(function)
    result, ending = outcome_of(call)
    body = "".join(f"    {line}\n" for line in call.steps + ending)
    return (comment(function.doc)
            + f"export function {function.name}({', '.join(call.parameters)}): {result} {{\n"
            f"  return engine.enter(() => {{\n{body}  }});\n}}\n")


def declare_export(function: Function) -> str:
    parameters = ", ".join(
        f"{own.name}: {'bigint' if own.type == Type('uint64_t') else 'number'}"
        for own in function.parameters)
    return f"  {function.name}({parameters}): number;\n"


def calls_file() -> str:
    # wsMessage and wsRelease are called where errors and handles are made.
    wrapped = [own for own in CALLS if own.name not in {"wsMessage", "wsRelease"}]
    return "\n".join([
        BANNER + "import * as callbacks from '../callbacks.js';\n"
        "import * as codecs from '../codecs.js';\n"
        "import * as engine from '../engine.js';\n"
        "import { Handle, numberOf } from '../handle.js';\n"
        "import { check, List } from '../results.js';\n"
        "import * as structs from './structs.js';\n"
        "import type * as ws from './types.js';\n",
        f"export interface Exports {{\n{''.join(map(declare_export, CALLS))}}}\n",
        *map(define_call, wrapped)])


# The module's side


def callbacks_file() -> str:
    lines = [BANNER + "#include <waysmith/waysmith.h>\n\n#include <type_traits>\n\nextern \"C\" {"]
    for own in CALLBACKS:
        lines += [f'[[clang::import_module("waysmith"), clang::import_name("{own.name}")]]',
                  f"std::remove_pointer_t<{own.name}> imported{own.name};",
                  f"{own.name} addressOf{own.name}() {{ return imported{own.name}; }}"]
    lines.append("}\n")
    for struct in used_structs():
        layout = API.layout(struct.name, POINTER_BYTES)
        lines.append(f"static_assert(sizeof({struct.name}) == {layout.size});")
        lines += [f"static_assert(offsetof({struct.name}, {name}) == {offset});"
                  for name, offset in layout.offsets.items()]
    return "\n".join(lines) + "\n"


def exports_file() -> str:
    names = ["malloc", "free", *(own.name for own in CALLS),
             *(f"addressOf{own.name}" for own in CALLBACKS)]
    return json.dumps([f"_{name}" for name in names], indent=1) + "\n"


def write_if_changed(path: Path, text: str) -> None:
    """So that the module is not linked again for nothing."""
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def main() -> None:
    typescript, cpp = map(Path, sys.argv[1:])
    write_if_changed(typescript / "types.ts", types_file())
    write_if_changed(typescript / "structs.ts", structs_file())
    write_if_changed(typescript / "calls.ts", calls_file())
    write_if_changed(cpp / "callbacks.cpp", callbacks_file())
    write_if_changed(cpp / "exports.json", exports_file())


if __name__ == "__main__":
    main()

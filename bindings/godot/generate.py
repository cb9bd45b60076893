"""Writes the tables of src/description.hpp from waysmith.h. Usage: generate.py OUTPUT.cpp

It refuses a declaration that it has no rule for, so none is left out in silence.
"""

import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "generator"))
import c_api  # noqa: E402

API = c_api.load()

# Godot's own errors take the place of the handlers, and a script cannot lend its memory.
LEFT_OUT = {"wsMessage", "wsSetLogHandler", "wsSetAssertHandler", "wsOpenMemory"}
KINDS = {
    "char": "Char", "uint8_t": "Byte", "WsBool": "Bool", "int32_t": "Int", "uint32_t": "Unsigned",
    "uint64_t": "Id", "double": "Real", "WsCell": "Cell", "WsPosition": "Position",
    "WsPoint": "Point", "WsProgress": "Progress", "WsPrice": "Price", "WsSink": "Sink",
}
SHORT_FORMS = "Short forms"
CLASSES = [*API.handles, *(struct.name for struct in API.structs.values()
                           if struct.name not in KINDS and struct.section != SHORT_FORMS)]
SHARED_COUNTS = {"heights": "cellCount", "penalties": "cellCount"}


def snake(name: str) -> str:
    """wsFindPairs is find_pairs, WsLayoutOddR is layout_odd_r, and is3d is is_3d."""
    return re.sub(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z])", "_",
                  re.sub("^[Ww]s", "", name)).lower()


def type_row(own: c_api.Type, is_list: bool = False) -> str:
    name, size, index = "", f"sizeof({own.name})", -1
    if own.name == "void":
        kind, size, name = "Handle", "sizeof(void*)", "RefCounted"
    elif own.name == "char" and not is_list:
        kind, size = "Text", "sizeof(void*)"
    elif own.name in API.enums:
        kind, name = "Int", f"Waysmith.{own.name[2:]}"
    elif own.name in API.handles:
        kind, size, name, index = "Handle", "sizeof(void*)", own.name, CLASSES.index(own.name)
    elif own.name in CLASSES:
        kind, name, index = "Struct", own.name, CLASSES.index(own.name)
    else:
        kind = KINDS[own.name]
    return f'{{Kind::{kind}, {size}, "{name}", {index}, {str(is_list).lower()}}}'


def is_list_member(member: c_api.Variable) -> bool:
    return member.type.pointers > 0 and member.type.name not in ("char", "void", *API.handles)


def partner_of(member: c_api.Variable) -> str | None:
    if is_list_member(member):
        return SHARED_COUNTS.get(member.name, member.name.removesuffix("s") + "Count")
    return member.name + "Context" if member.type.name in API.callbacks else None


def class_row(name: str) -> str:
    if name in API.handles:
        return f'{{"{name}", 0, false, {{}}}}'
    struct = API.structs[name]
    hidden = {partner_of(member) for member in struct.members}
    rows = []
    for member in struct.members[struct.is_sized:]:
        if member.name in hidden:
            continue
        partner = partner_of(member)
        place = f"offsetof({name}, {member.name}), "
        place += f"offsetof({name}, {partner})" if partner else "0"
        own = type_row(member.type, is_list_member(member))
        rows.append(f'\n    {{"{snake(member.name)}", {own}, {place}}}')
    return f'{{"{name}", sizeof({name}), {str(struct.is_sized).lower()}, {{{",".join(rows)}}}}}'


def roles_of(function: c_api.Function) -> list[tuple[str, int]]:
    """Each parameter's role and partner."""
    names = [own.name for own in function.parameters]
    counts = [index for index, own in enumerate(function.parameters)
              if own.name.lower().endswith("count") and own.type.pointers == 0]
    roles: dict[int, tuple[str, int]] = {}
    for index, parameter in enumerate(function.parameters):
        own = parameter.type
        if index in roles:
            continue
        if own.is_array and own.is_const:
            count = min(count for count in counts if count > index)
            roles[index], roles[count] = ("Given", count), ("Filled", 0)
        elif own.is_array and names[index + 1:index + 3] == ["capacity", "count"]:
            roles[index], roles[index + 2] = ("Found", index + 1), ("Filled", 0)
            # Where the comment speaks of the capacity, it is a limit that the caller chooses.
            roles[index + 1] = ("Given" if "`capacity`" in function.doc else "Filled", 0)
        elif own.is_array:
            roles[index] = ("Result", max(count for count in counts if count < index))
        elif own.name in API.callbacks:
            roles[index], roles[index + 1] = ("Given", index + 1), ("Filled", 0)
        elif function.name == "wsRelease":
            roles[index] = ("Released", 0)
        elif own.name == "void":
            raise ValueError(f"{function.name} takes memory of no type")
        elif own.pointers == (own.name in API.handles or own.name == "char"):
            roles[index] = ("Given", 0)
        else:
            roles[index] = ("Pointed" if own.is_const else "Result", 0)
    return [roles[index] for index in range(len(names))]


def function_row(function: c_api.Function) -> str:
    rows = [f'\n    {{"{snake(own.name)}", Role::{role}, '
            f"{type_row(own.type, own.type.is_array)}, {partner}}}"
            for own, (role, partner) in zip(function.parameters, roles_of(function))]
    name = snake(function.name)
    invoke = f"[](const Slot* slots) {{ return callWith({function.name}, slots); }}"
    gives_status = str(function.result.name == "WsStatus").lower()
    return (f'{{"{name}", {invoke}, {gives_status}, {type_row(function.result)}, '
            f'{{{",".join(rows)}}}}}')


def function_rows() -> list[str]:
    return [function_row(function) for function in API.functions.values()
            if function.section != SHORT_FORMS and function.name not in LEFT_OUT]


def constant_rows() -> list[str]:
    rows = [f'{{"", "{name[3:]}", {name}}}' for name in API.constants]
    return rows + [f'{{"{enum.name[2:]}", "{snake(value.name).upper()}", {value.name}}}'
                   for enum in API.enums.values() for value in enum.values]


def main() -> None:
    tables = ([class_row(name) for name in CLASSES], function_rows(), constant_rows())
    body = ",\n".join("{\n" + ",\n".join(rows) + "}" for rows in tables)
    Path(sys.argv[1]).write_text(
        "// Written by generate.py from waysmith.h.\n"
        '#include "description.hpp"\n\n#include <waysmith/waysmith.h>\n\n'
        "const waysmith::godot::Api& waysmith::godot::api() {\n"
        f"static const Api tables{{{body}}};\nreturn tables;\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    main()

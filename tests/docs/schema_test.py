"""The JSON Schema of levels takes what the reader takes, and refuses what it refuses.

Usage: schema_test.py READ_LEVELS SCHEMA [SEED]
"""

import copy
import json
import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from jsonschema import Draft7Validator

from manual import ROOT, finish, pages

SCHEMA = json.loads(Path(sys.argv[2]).read_text(encoding="utf-8"))

# What only the reader can refuse, by its messages. docs/formats.md lists the same rules.
BEYOND_A_SCHEMA = {
    "A place lies on the map": r"outside the|must be on the \d+ x \d+ map|but the level's last is"
                               r"|all on the map|names a floor that",
    "What is named exists": r"which the level does not have|which no terrain has|has the id",
    "Nothing is given twice": r"^two |the same id|given twice",
    "Cells and corners fit together": r"share an edge|straight neighbours|needs squares"
                                      r"|all in one place|within \d+ cells",
    "Totals stay within the limits": r"agents in all|are too many|in all$"
                                     r"| 1\d{9}: its id must be",
}

ABSENT = object()
ANY_VALUES = [True, "", "word", "x" * 1001, -1, 0, 1, 0.5, 3, 1e13, [], {}, [1], [1, 1], [0.5, 1],
              [1, 1, 0], [1, 1, 1, 1], ["word"], [[1, 1], [1, 2]], [{}], {"word": 1}]


def levels():
    """The small ones first, as they are the quickest to check."""
    files = [file for folder in ("examples", "resources", "tests")
             for file in (ROOT / folder).rglob("*.wslevel")]
    texts = {str(file.relative_to(ROOT)): file.read_text(encoding="utf-8") for file in files}
    for block in (block for page in pages() for block in page.blocks):
        text = "\n".join(line.text for line in block.lines)
        if block.language == "json" and '"waysmith"' in text:
            texts[block.place] = text
    return {name: json.loads(texts[name])
            for name in sorted(texts, key=lambda name: (len(texts[name]), name))}


def parts_for(schema, value):
    """The schema, and those of its cases that apply to the value."""
    yield schema
    for case in schema.get("allOf", []):
        holds = Draft7Validator(case["if"]).is_valid(value)
        yield from parts_for(case.get("then" if holds else "else", {}), value)


def edges_of(schema, value):
    """Values at each limit that the schema states, and just past it."""
    for word in ("minimum", "maximum", "exclusiveMinimum"):
        if word in schema:
            step = 1 if "integer" in schema.get("type", "") else 0.001
            yield from (schema[word], schema[word] + (step if word == "maximum" else -step))
    yield from schema.get("enum", [])
    if "maxLength" in schema:
        yield from ("x" * schema["maxLength"], "x" * (schema["maxLength"] + 1))
    if isinstance(value, list) and schema.get("maxItems", 1000) < 1000:
        yield from (value[:1] * schema["maxItems"], value[:1] * (schema["maxItems"] + 1))


def slots(schema, value, path=(), role=()):
    """Each place that the level has a value in, or that the schema has one for."""
    below = {}
    for part in parts_for(schema, value):
        if isinstance(value, dict):
            for key, own in part.get("properties", {}).items():
                known = below.get(key, {})
                below[key] = known | own | {
                    "properties": known.get("properties", {}) | own.get("properties", {})}
            for key in value:
                below.setdefault(key, part.get("additionalProperties", {}))
        elif isinstance(value, list):
            items = part.get("items", {})
            below |= dict(zip(range(len(value)),
                              items if isinstance(items, list) else [items] * len(value)))
    kind = value.get("kind") if isinstance(value, dict) else None
    for key, own in below.items():
        is_entry = isinstance(key, int) and not isinstance(schema.get("items"), list)
        own_role = (*role, kind, "*" if is_entry else key)
        present = value[key] if isinstance(value, list) else value.get(key)
        yield (*path, key), own_role, edges_of(own, present)
        yield from slots(own, present, (*path, key), own_role)


def changed(value, path, new):
    value = copy.copy(value)
    if len(path) > 1:
        value[path[0]] = changed(value[path[0]], path[1:], new)
    elif new is not ABSENT:
        value[path[0]] = new
    elif isinstance(value, list) or path[0] in value:
        del value[path[0]]
    return value


def briefly(text):
    return text if len(text) < 40 else f"{text[:30]}... ({len(text)} letters)"


def mutants(originals, chance):
    """Each key of each kind of entry is tried in the first level that has room for it."""
    tried = set()
    for name, level in originals.items():
        for path, role, edges in slots(SCHEMA, level):
            if role not in tried:
                tried.add(role)
                for new in (ABSENT, None, -1e8, 1e8, *edges, *chance.sample(ANY_VALUES, 4)):
                    shown = "nothing" if new is ABSENT else briefly(json.dumps(new))
                    yield f"{name} with {shown} at {list(path)}", changed(level, path, new)


def answers_of_reader(cases):
    lines = "".join(json.dumps(level) + "\n" for level in cases)
    answers = subprocess.check_output([sys.argv[1]], input=lines.encode()).split(b"\n")[:-1]
    return [answer.decode(errors="replace") for answer in answers]


def keys_in(schema):
    if isinstance(schema, list):
        for part in schema:
            yield from keys_in(part)
    elif isinstance(schema, dict):
        for word, part in schema.items():
            if word == "properties":
                yield from part
            yield from keys_in(list(part.values()) if word == "properties" else part)


def faults():
    Draft7Validator.check_schema(SCHEMA)
    validator = Draft7Validator(SCHEMA)
    originals = levels()
    for name, level in originals.items():
        for error in validator.iter_errors(level):
            sys.exit(f"{name}: {error.message}")  # Its mutants would only say the same.

    # No mutation would find a key that neither the schema nor any level has.
    keys = set(keys_in(SCHEMA))
    for source in sorted(ROOT.glob("core/src/level_file/*reader.cpp")):
        asked = re.findall(r'\.(?:optional|required)\("(\w+)"\)', source.read_text())
        for key in sorted(set(asked) - keys):
            yield f"{source.name} reads the key {key}, which the schema lacks"

    page = (ROOT / "docs/formats.md").read_text(encoding="utf-8")
    for rule in BEYOND_A_SCHEMA:
        if rule not in page:
            yield f"docs/formats.md does not state the rule: {rule}"
    for key in sorted(keys):
        if f"`{key}`" not in page:
            yield f"docs/formats.md does not give the key {key}"

    cases = dict(mutants(originals, random.Random(int(sys.argv[3]) if sys.argv[3:] else 1)))
    tally = Counter()
    for (name, level), answer in zip(cases.items(), answers_of_reader(cases.values()), strict=True):
        error = next(validator.iter_errors(level), None)
        if (error is None) == (answer == "ok"):
            tally["refused by both" if error else "taken by both"] += 1
        elif error:
            yield f"{name}: only the schema refuses it: {error.message[:200]}"
        elif any(re.search(words, answer) for words in BEYOND_A_SCHEMA.values()):
            tally["beyond a schema"] += 1
        else:
            yield f"{name}: only the reader refuses it: {answer}"
    print(f"{len(originals)} levels, and their mutants: {dict(tally)}")
    if min(tally["refused by both"], tally["taken by both"]) < 5 * tally["beyond a schema"]:
        yield "too few mutants were judged by both"


if __name__ == "__main__":
    finish(faults())

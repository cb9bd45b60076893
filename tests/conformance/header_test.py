"""The generator's reading of waysmith.h, against the compiler, the library and the manual.

It is given CC, and the shared library as WAYSMITH_LIBRARY.
"""

import os
import platform
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "bindings/generator"))
import c_api  # noqa: E402

API = c_api.load()
LIBRARY = Path(os.environ["WAYSMITH_LIBRARY"])
MANUAL = (ROOT / "docs/c-api.md").read_text(encoding="utf-8")


def compile_c(source, *flags):
    subprocess.run([os.environ["CC"], f"-I{ROOT}/core/include", "-xc", "-", *flags],
                   input=source, text=True, check=True)


def layout_checks(pointer_bytes):
    facts = [f"sizeof(void*) == {pointer_bytes}"]
    for name in API.structs:
        layout = API.layout(name, pointer_bytes)
        facts.append(f"sizeof({name}) == {layout.size}")
        facts += [f"offsetof({name}, {member}) == {at}" for member, at in layout.offsets.items()]
    facts += [f"{own.name} == {own.value}" for enum in API.enums.values() for own in enum.values]
    return "#include <waysmith/waysmith.h>\n" + "".join(
        f'_Static_assert({fact}, "{fact}");\n' for fact in facts)


class Header(unittest.TestCase):
    def test_layouts_for_64_bits(self):
        compile_c(layout_checks(8), "-fsyntax-only")

    @unittest.skipUnless(platform.machine() == "x86_64", "it needs a compiler with -m32")
    def test_layouts_for_32_bits(self):
        compile_c(layout_checks(4), "-fsyntax-only", "-m32", "-malign-double", "-ffreestanding")

    def test_the_library_has_just_the_functions_that_are_read(self):
        symbols = subprocess.check_output(["nm", "-D", "--defined-only", LIBRARY], text=True)
        self.assertEqual(set(re.findall(r" T (ws\w+)", symbols)), set(API.functions))

    def test_only_short_forms_take_structs_by_value(self):
        self.assertEqual({"Short forms"}, {own.section for own in API.functions.values()
                                           if API.takes_struct_by_value(own)})

    def test_a_form_that_is_not_understood_is_refused(self):
        for text in ("int stray;", "WS_API long wsLong(void);",
                     "typedef struct WsBits { int32_t bits : 3; } WsBits;"):
            self.assertRaises(ValueError, c_api.parse, text)

    def test_the_manual_names_only_what_there_is(self):
        self.assertLessEqual(set(re.findall(r"\bws[A-Z]\w+", MANUAL)), set(API.functions))

    def test_a_sink_takes_an_array(self):
        self.assertTrue(API.callbacks["WsSink"].parameters[0].type.is_array)

    def test_the_program_of_the_manual_goes_round_its_wall_and_records(self):
        first, *later = re.findall(r"```c\n(.*?)```", MANUAL, re.S)
        with tempfile.TemporaryDirectory() as folder:
            program = f"{folder}/program"
            compile_c(first.replace("wsRelease(", "".join(later) + "wsRelease(", 1), "-std=c99",
                      "-Wall", "-Werror", "-o", program, "-xnone", LIBRARY.resolve(),
                      f"-Wl,-rpath,{LIBRARY.resolve().parent}")
            outcome, *places = subprocess.check_output([program], cwd=folder,
                                                       text=True).splitlines()
            capture = Path(folder, "game.wscapture").read_bytes()
        self.assertTrue(capture.startswith(b"WSCP") and b"fetch water" in capture)
        self.assertEqual(outcome, "a path was found")
        self.assertEqual((places[0], places[-1]), ("1.0 1.0", "15.0 1.0"))
        self.assertGreater(max(float(place.split()[1]) for place in places), 8)


if __name__ == "__main__":
    unittest.main()

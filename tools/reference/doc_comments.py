"""Prints a public header with its plain comments marked as documentation, for Doxygen.

Every line keeps its number, so that a warning names the right one.
"""

import re
import sys
from pathlib import Path


def marked_c(header: str) -> str:
    """The first comment is the file's, `== Title ==` begins a section, and the rest describe."""
    header = re.sub(r"/\* NOLINT.*\*/", "", header)
    header = re.sub(r"^( *)/\* ", r"\1/** ", header, flags=re.MULTILINE)
    header = header.replace(" /* ", " /**< ")
    header = header.replace("/** ", "/** @file\\ilinebr ", 1)

    def section(title: re.Match[str]) -> str:
        name = "c_" + re.sub(r"\W+", "_", title[1].lower())
        return f"/** @}} */ /** @defgroup {name} C: {title[1]}\\ilinebr @{{ */"

    header = re.sub(r"/\*\* == (.*) == \*/", section, header)
    return header.replace("/** @} */ ", "", 1) + "/** @} */\n"


def marked_cpp(header: str) -> str:
    """The comment that opens the file says what it is for."""
    opening, _, rest = header.partition("#pragma once\n")
    return "/// @file\n" + re.sub(r"^// ", "/// ", opening, flags=re.MULTILINE) + rest


if __name__ == "__main__":
    path = Path(sys.argv[1])
    mark = marked_c if path.suffix == ".h" else marked_cpp
    sys.stdout.buffer.write(mark(path.read_text(encoding="utf-8")).encode())

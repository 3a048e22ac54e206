"""INI text as people write it. One bad line costs only itself, and comments survive a change."""

import codecs
import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple

Name = tuple[str, str]
"""A section and a key."""


class Line(NamedTuple):
    number: int  # from 1
    name: Name  # the key is empty on a section's heading
    value: str | None  # None if the line makes no sense


def decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:  # an older Notepad on a Chinese system
        return data.decode("gb18030", "replace")


def read(text: str) -> Iterator[Line]:
    """Every line but blanks and comments, in lower case."""
    section = ""
    for number, raw in enumerate(text.splitlines(), 1):
        plain = unicodedata.normalize("NFKC", raw).replace("\ufeff", "").replace("\u200b", "")
        line = re.split("[#;]", plain, maxsplit=1)[0].strip().lower()
        key, *value = re.split("[=:]", line, maxsplit=1)
        if line.startswith("[") and line.endswith("]"):
            section = _identifier(line[1:-1])
            yield Line(number, (section, ""), "")
        elif value and key:
            yield Line(
                number, (section, _identifier(key)), value[0].strip().strip("\"'“”‘’").strip()
            )
        elif line.strip("\x1a"):
            yield Line(number, (section, line), None)


def patch(text: str, values: Mapping[Name, str]) -> str:
    """`text` with these values set, and all else as it was."""
    lines = text.splitlines()
    for (section, key), value in values.items():
        own = [line for line in read("\n".join(lines)) if line.name[0] == section]
        same = [line.number - 1 for line in own if line.name[1] == key]
        if same:
            comment = re.search(r"\s*[#;].*", lines[same[-1]])
            lines[same[-1]] = f"{key} = {value}{comment[0] if comment else ''}"
        elif own:
            lines.insert(own[-1].number, f"{key} = {value}")
        else:
            lines += ["", f"[{section}]", f"{key} = {value}"]
    return ("\r\n" if "\r\n" in text else "\n").join([*lines, ""])


def _identifier(text: str) -> str:
    return "_".join(text.replace("-", " ").split())

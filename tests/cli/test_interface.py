"""The examples in `docs/interface.md` run as written."""

import doctest
import re
import shlex
from pathlib import Path

from blocks_tk.cli import main

PAGE = (Path(__file__).parents[2] / "docs/interface.md").read_text(encoding="utf-8")


def blocks(language):
    return "".join(re.findall(f"```{language}\n(.*?)```", PAGE, re.DOTALL))


def test_the_python_examples():
    examples = doctest.DocTestParser().get_doctest(blocks("pycon"), {}, "interface.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted > 10
    assert not failed


def test_the_command_examples(tmp_path, monkeypatch, capsys):
    """In the expected output, `...` stands for anything."""
    monkeypatch.chdir(tmp_path)
    examples = blocks("console").split("$ blocks-tk ")[1:]
    assert len(examples) > 3
    for example in examples:
        line, _, expected = example.partition("\n")
        assert main(["--lang", "en", "--data-dir", "data", *shlex.split(line)]) == 0
        printed = capsys.readouterr().out.strip()
        assert doctest.OutputChecker().check_output(expected.strip(), printed, doctest.ELLIPSIS), (
            line
        )

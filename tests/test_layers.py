"""Imports run one way. Those inside functions count too."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import blocks_tk

PACKAGE = Path(blocks_tk.__file__).parent
LAYERS = {
    "model": set(),
    "coach": {"model"},
    "storage": {"model"},
    "view": {"model"},
    "controller": {"model", "coach", "storage", "view"},
    "cli": {"model", "coach", "storage", "view", "controller"},
}
PURE = {"array", "bisect", "collections", "copy", "enum", "functools", "itertools", "typing"}


def nodes(pattern):
    paths = list(PACKAGE.glob(pattern))
    assert paths, f"nothing matches {pattern}"
    return [node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]


def imports(pattern):
    """Each imported name, split at its dots."""
    names = set()
    for node in nodes(pattern):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "a relative import would hide from these tests"
            names |= {f"{node.module}.{alias.name}" for alias in node.names}
    return [name.split(".") for name in sorted(names)]


def parts_used(pattern):
    return {name[1] for name in imports(pattern) if name[0] == "blocks_tk" and name[1:]}


def test_every_subpackage_is_a_layer():
    assert {path.parent.name for path in PACKAGE.glob("*/*.py")} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_below_it(layer):
    assert parts_used(f"{layer}/**/*.py") & set(LAYERS) <= LAYERS[layer] | {layer}


def test_the_modules_that_all_layers_share_import_none():
    assert not parts_used("[!_]*.py") & set(LAYERS)


@pytest.mark.parametrize("layer", ["model", "coach", "storage", "cli"])
def test_only_view_and_controller_import_tkinter(layer):
    assert not {name[0] for name in imports(f"{layer}/**/*.py")} & {"tkinter", "_tkinter"}


def test_the_model_has_no_clock_chance_or_io():
    assert {name[0] for name in imports("model/*.py")} <= PURE | {"blocks_tk"}
    assert parts_used("model/*.py") == {"model"}
    names = {node.id for node in nodes("model/*.py") if isinstance(node, ast.Name)}
    assert not names & {"open", "print", "input", "__import__"}


def test_importing_the_package_loads_no_toolkit():
    check = "import sys, blocks_tk; assert not {'tkinter', 'pygame'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], cwd=PACKAGE.parent, check=True)


def test_the_public_interface():
    names = {"CLASSIC", "MODERN", "RETRO", "Action", "Handling", "Model", "placements"}
    assert set(blocks_tk.__all__) == names <= set(vars(blocks_tk))

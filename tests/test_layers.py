"""Imports run one way. Those inside functions count too."""

import ast
import doctest
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest

import blocks_tk
from blocks_tk.model.modes import MODES

PACKAGE = Path(blocks_tk.__file__).parent
LAYERS = {
    "model": set(),
    "coach": {"model"},
    "storage": {"model"},
    "training": {"model", "coach"},
    "view": {"model"},
    "controller": {"model", "coach", "storage", "training", "view"},
    "cli": {"model", "coach", "storage", "training", "view", "controller"},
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


@pytest.mark.parametrize("layer", ["model", "coach", "storage", "training", "cli"])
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


def modules():
    """Each module of the package by its dotted name, as a syntax tree."""
    paths = {
        path: path.relative_to(PACKAGE.parent).with_suffix("") for path in PACKAGE.rglob("*.py")
    }
    return {
        ".".join(name.parts).removesuffix(".__init__"): ast.parse(path.read_bytes())
        for path, name in paths.items()
    }


def import_graph():
    """What each module imports of the package: in functions and for type checking too."""
    trees, graph = modules(), {}
    for name, tree in trees.items():
        graph[name] = set()
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                graph[name] |= {alias.name for alias in node.names} & trees.keys()
            elif isinstance(node, ast.ImportFrom) and node.module in trees:
                parts = (f"{node.module}.{alias.name}" for alias in node.names)
                graph[name] |= {part if part in trees else node.module for part in parts}
    return graph


def test_no_imports_run_in_a_circle():
    graph = import_graph()
    assert "blocks_tk.controller.screens.review" in graph["blocks_tk.controller.navigation"]
    TopologicalSorter(graph).prepare()  # raises CycleError, which names the circle


def test_imports_are_deferred_only_where_a_command_or_a_screen_is_chosen():
    deferring = {
        name
        for name, tree in modules().items()
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef)
        and any(isinstance(node, ast.Import | ast.ImportFrom) for node in ast.walk(function))
    }
    optional_pygame = "blocks_tk.controller.platform.sdl"
    assert deferring == {
        "blocks_tk.cli.dispatch",
        "blocks_tk.coach.bot.strong",  # NumPy is optional, and only the bot's process loads it
        "blocks_tk.controller.navigation",
        optional_pygame,
    }


def test_no_screen_knows_another():
    folder = "blocks_tk.controller.screens."
    used = (used for name, used in import_graph().items() if name.startswith(folder))
    assert {name for names in used for name in names if name.startswith(folder)} == {
        f"{folder}base",
        f"{folder}game",
        f"{folder}play_from",  # a base, as the two above are
        f"{folder}shelf",  # and so is this
    }


def test_no_code_compares_a_modes_name():
    comparisons = [
        node for node in nodes("**/*.py") if isinstance(node, ast.Compare | ast.MatchValue)
    ]
    texts = (
        part.value
        for node in comparisons
        for part in ast.walk(node)
        if isinstance(part, ast.Constant)
    )
    assert not set(texts) & MODES.keys()


@pytest.mark.parametrize("name", ["game", "modes", "position", "reach", "record", "recording"])
def test_the_models_examples_run(name):
    failed, attempted = doctest.testmod(import_module(f"blocks_tk.model.{name}"))
    assert attempted and not failed

"""Imports run one way. Those inside functions count too."""

import ast
import doctest
import re
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest

import blocks_tk
from blocks_tk.cli import COMMANDS
from blocks_tk.controller.routes import ROUTES
from blocks_tk.importers import SOURCES
from blocks_tk.model.modes import MODES

PACKAGE = Path(blocks_tk.__file__).parent
LAYERS = {
    "model": set(),
    "coach": {"model"},
    "storage": {"model"},
    "importers": {"model", "storage"},
    "training": {"model", "coach", "storage"},
    "library": {"model", "coach", "storage", "importers", "training"},
    "network": {"model", "storage"},
    "view": {"model", "coach"},
    "controller": {
        "model",
        "coach",
        "storage",
        "importers",
        "training",
        "library",
        "network",
        "view",
    },
    "cli": {
        "model",
        "coach",
        "storage",
        "importers",
        "training",
        "library",
        "network",
        "controller",
    },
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


@pytest.mark.parametrize("layer", sorted(LAYERS.keys() - {"view", "controller"}))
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
    assert "blocks_tk.controller.launch" in graph["blocks_tk.cli"]
    TopologicalSorter(graph).prepare()  # raises CycleError, which names the circle


def test_imports_are_deferred_only_to_keep_a_launch_or_a_command_light():
    deferring = {
        name
        for name, tree in modules().items()
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef)
        and any(isinstance(node, ast.Import | ast.ImportFrom) for node in ast.walk(function))
    }
    optional_pygame = "blocks_tk.controller.platform.sdl"
    assert deferring == {
        "blocks_tk.storage.files",
        "blocks_tk.cli",
        "blocks_tk.coach.bot.strong",  # NumPy is optional, and only the bot's process loads it
        "blocks_tk.network.addresses",  # ifaddr is optional
        optional_pygame,
    }


def top_level_names(tree):
    for node in tree.body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef):
            yield node.name
        elif isinstance(node, ast.Assign):
            yield from (target.id for target in node.targets if isinstance(target, ast.Name))


@pytest.mark.parametrize(("package", "table"), [("controller", ROUTES), ("cli", COMMANDS)])
def test_what_is_loaded_by_name_exists(package, table):
    trees = modules()
    for module, _colon, name in (target.partition(":") for target in table.values()):
        assert name in top_level_names(trees[f"blocks_tk.{package}.{module}"])


def test_every_route_that_is_asked_for_exists():
    calls = (node for node in nodes("controller/**/*.py") if isinstance(node, ast.Call))
    asked = {
        call.args[0].value
        for call in calls
        if re.search(r"\bapp\.(open|link|make)$", ast.unparse(call.func))
        and isinstance(call.args[0], ast.Constant)
    }
    assert "review" in asked <= ROUTES.keys()


def test_no_screen_knows_another():
    routed = {f"blocks_tk.controller.{target.partition(':')[0]}" for target in ROUTES.values()}
    screens = {name for name in routed if ".screens." in name}
    graph = import_graph()
    assert {name: graph[name] & screens for name in screens if graph[name] & screens} == {}


def test_no_two_public_types_share_a_name():
    names = (name for tree in modules().values() for name in top_level_names(tree))
    types = Counter(name for name in names if re.match("[A-Z][a-z]", name))
    assert types["PlayedGame"] and [name for name, count in types.items() if count > 1] == []


def compared_texts(pattern):
    comparisons = (n for n in nodes(pattern) if isinstance(n, ast.Compare | ast.MatchValue))
    parts = (part for node in comparisons for part in ast.walk(node))
    return {part.value for part in parts if isinstance(part, ast.Constant)}


def test_no_code_compares_a_modes_name():
    own = (f"{layer}/**/*.py" for layer in LAYERS if layer != "importers")
    assert not set().union(*map(compared_texts, own)) & MODES.keys()


@pytest.mark.parametrize("layer", sorted(LAYERS.keys() - {"importers"}))
def test_only_importers_know_where_a_game_came_from(layer):
    pattern, foreign = f"{layer}/**/*.py", SOURCES.keys() - {"blocks", "fumen"}
    assert not {part for name in imports(pattern) for part in name} & foreign
    assert not compared_texts(pattern) & (foreign | {"blocks"})
    for node in nodes(pattern):
        if isinstance(node, ast.Compare):
            assert not re.search(r"\.source\b", ast.unparse(node))
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            assert not re.search(r"source *(=|!=|IN) *[('\"]", node.value)


@pytest.mark.parametrize("name", ["game", "modes", "position", "reach", "record", "recording"])
def test_the_models_examples_run(name):
    failed, attempted = doctest.testmod(import_module(f"blocks_tk.model.{name}"))
    assert attempted and not failed

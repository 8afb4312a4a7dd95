import ast
import dataclasses
import inspect
import re

import pytest
from support import python

import nluaug_hf as nlu

CALLABLE = [name for name in nlu.__all__ if not name.endswith(("Error", "Utterance"))]


@pytest.mark.parametrize("name", CALLABLE)
def test_every_argument_is_documented(name):
    public = getattr(nlu, name)
    described = inspect.getdoc(public).partition("Args:")[2]
    if not dataclasses.is_dataclass(public) and inspect.isclass(public):
        described += inspect.getdoc(public.__init__)
    named = [
        p.name for p in inspect.signature(public).parameters.values() if p.kind != p.VAR_KEYWORD
    ]
    assert [name for name in named if not re.search(rf"\b{name}\b", described)] == []


def test_every_name_that_an_editor_offers_is_public():
    imports = ast.walk(ast.parse(inspect.getsource(nlu)))
    own = [node for node in imports if isinstance(node, ast.ImportFrom) and node.level]
    assert sorted(alias.name for node in own for alias in node.names) == nlu.__all__


def test_the_lower_layers_load_no_heavy_library():
    script = """
import importlib, pkgutil, sys
for folder in ("core", "operations", "inference"):
    package = importlib.import_module(f"nluaug_hf.{folder}")
    for module in pkgutil.iter_modules(package.__path__):
        importlib.import_module(f"{package.__name__}.{module.name}")
print(sorted({"datasets", "torch", "transformers"} & sys.modules.keys()))
"""
    assert python("-c", script).strip() == "[]"

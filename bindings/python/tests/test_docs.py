"""The examples in the docstrings and in the manual run, and the stubs match the module."""

import ast
import doctest
import importlib
import inspect
import pkgutil
from pathlib import Path

import pytest

import flipsolve

ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def beside_the_samples(monkeypatch):
    monkeypatch.chdir(ROOT)


def test_docstrings():
    names = [module.name for module in pkgutil.iter_modules(flipsolve.__path__, "flipsolve.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["flipsolve", *names]]
    assert sum(result.attempted for result in results) > 20
    assert sum(result.failed for result in results) == 0


@pytest.mark.parametrize("page", ["docs/python.md", "bindings/python/README.md"])
def test_pages(page):
    # A fence ends the expected output.
    text = Path(page).read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted > 0
    assert result.failed == 0


def test_the_stubs_have_each_function_with_its_parameters():
    package = Path(flipsolve.__file__).parent
    assert (package / "py.typed").exists()
    stubs = ast.parse((package / "_core.pyi").read_text()).body
    declared = {
        stub.name: [parameter.arg for parameter in stub.args.args]
        for stub in stubs
        if isinstance(stub, ast.FunctionDef)
    }
    functions = inspect.getmembers(flipsolve._core, inspect.isbuiltin)
    assert declared == {name: list(inspect.signature(it).parameters) for name, it in functions}

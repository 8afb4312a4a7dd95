import ast
import re

from support import ROOT, write

from nluaug_hf.core import files
from nluaug_hf.core.files import code_digest

CODE = '''"""A module."""
class A:
    """A class."""
    def f(self):
        """A method."""
        return "value"  # why
'''


def test_only_a_change_of_behaviour_changes_the_digest(tmp_path):
    def digest_of(name, code):
        return code_digest(str(write(tmp_path / name, code)))

    reworded = CODE.replace('"""A ', '"""Quite\n\n        another ').replace("why", "because")
    assert digest_of("a.py", CODE) == digest_of("b.py", reworded)
    assert digest_of("a.py", CODE) != digest_of("c.py", CODE.replace("value", "other"))


def test_no_code_of_the_package_is_taken_for_prose():
    def without_docstrings(code):
        tree = ast.parse(code)
        for node in ast.walk(tree):
            kinds = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
            if isinstance(node, kinds) and ast.get_docstring(node):
                del node.body[0]
        return ast.unparse(tree)

    for path in (ROOT / "nluaug_hf").rglob("*.py"):
        code = path.read_text()
        # A docstring leaves a short one here, so that a body is never left with nothing.
        kept = files._PROSE.sub(
            lambda m: m["kept"] or re.sub(r'(?s)""".*', '"-"', m[0]) * (m[0][0] != "#"), code
        )
        assert without_docstrings(kept) == without_docstrings(code), path

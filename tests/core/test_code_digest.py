from support import write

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

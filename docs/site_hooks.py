"""MkDocs hooks. The site has the repository's layout, so that the same links work in both."""

import inspect
import io
import re
from contextlib import redirect_stdout
from pathlib import Path
from textwrap import fill

from mkdocs.structure.files import File

import nluaug_hf as nlu
from nluaug_hf import cli

ROOT = Path(__file__).parents[1]
LAST_PAGES = ["recipes/README.md", "CONTRIBUTING.md", "CHANGELOG.md"]


def on_files(files, config):
    written = files.documentation_pages()
    own = [file for file in files if file.src_dir == config.docs_dir]
    for file in own:
        files.remove(file)
    for path in ["README.md", *LAST_PAGES, *(f"docs/{file.src_uri}" for file in own)]:
        if Path(path).suffix not in (".py", ".pyc"):
            files.append(File(path, str(ROOT), config.site_dir, config.use_directory_urls))
    reference = {"reference/python.md": python_page(), "reference/commands.md": commands_page()}
    for path, content in reference.items():
        files.append(File.generated(config, path, content=content))
    # The menu follows the README's table of pages. A page that it lacks comes after those.
    listed = re.findall(
        r"^\| \[.*?\]\((docs/[\w-]+\.md)\)", (ROOT / "README.md").read_text("utf-8"), re.M
    )
    pages = dict.fromkeys([*listed, *(f"docs/{file.src_uri}" for file in written)])
    config.nav = [{"Home": "README.md"}, *pages, *reference, *LAST_PAGES]
    return files


def python_page():
    entries = (entry(f"## {name}", f"nlu.{name}", getattr(nlu, name)) for name in nlu.__all__)
    return "\n\n".join(["# Python reference", "`import nluaug_hf as nlu`", *entries])


def entry(heading, name, thing):
    parts = [heading, f"```python\n{name}{parameters(thing)}\n```", prose(inspect.getdoc(thing))]
    for method in methods(thing):
        shown = f"{thing.__name__}.{method}"
        parts.append(entry(f"### `{shown}`", shown, getattr(thing, method)))
    return "\n\n".join(parts)


def methods(thing):
    """Those that users call or override. The other classes' methods are the package's own."""
    if thing in (nlu.Operation, nlu.Utterance):
        public = [name for name in vars(thing) if not name.startswith("_")]
        found = inspect.getmembers(thing, inspect.isroutine)
        return [name for name, method in found if name in public and method.__doc__]
    return ["__call__"] if inspect.isclass(thing) and "__call__" in dir(thing) else []


def parameters(thing):
    """Without annotations, which are mostly the package's own aliases."""
    if not callable(thing) or (inspect.isclass(thing) and issubclass(thing, Exception)):
        return ""
    given = inspect.signature(thing).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in given if each.name != "self"]
    return fill(str(inspect.Signature(bare)), 80, subsequent_indent="    ")


def prose(docstring):
    """Turn the sections of a docstring, such as `Args:`, into lists."""
    text = re.sub(r"^(\w+):\n", r"**\1**\n\n", docstring or "", flags=re.M)
    text = re.sub(r"^    (\*{0,2}\w+(?:, \w+)*): ", r"- `\1`: ", text, flags=re.M)
    # Or Markdown would show the text under `Returns:` as code.
    return re.sub(r"^    (?=\S)", "", text, flags=re.M)


def commands_page():
    entries = (f"## {name}\n\n```text\n{help_of(name)}```" for name in cli.commands())
    return "\n\n".join(["# Command reference", *entries])


def help_of(command):
    with redirect_stdout(io.StringIO()) as printed:
        assert cli.main([command, "--help"]) == 0
    return printed.getvalue()

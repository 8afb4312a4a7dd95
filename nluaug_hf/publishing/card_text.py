"""What dataset and model cards share: safe Markdown, credit, and parts that we may rewrite."""

import html
import re
from collections.abc import Iterable, Sequence
from typing import Any

import yaml
from huggingface_hub import RepoCard

from ..core.errors import DataError
from ..corpora import CORPORA, builder_class


def as_text(value: object) -> str:
    """Markdown that shows `value` as it is: never as a tag, a link, a formula or a new cell."""
    line = html.escape(" ".join(str(value).split()), quote=False)
    return re.sub(r"[\\`*\[\]|~$]|(?<!\w)_|_(?!\w)|:(?=//)|@", lambda m: f"&#{ord(m[0])};", line)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *([as_text(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def code(source: str, language: str = "python") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", source))])
    return f"{fence}{language}\n{source}\n{fence}"


def credit(corpora: Iterable[str]) -> str:
    parts = []
    for name in sorted(corpora):
        if name not in CORPORA:
            parts.append(f"**{as_text(name)}**: the publisher's own data.")
            continue
        builder = builder_class(name)
        parts.append(
            f"**{name}**: {builder.description} Licence: {builder.license}.\n{builder.homepage}"
        )
        if builder.citation:
            parts.append(code(builder.citation, "bibtex"))
    return "\n\n".join(parts)


def licences(corpora: Iterable[str]) -> list[str]:
    return sorted({builder_class(name).license_id for name in corpora if name in CORPORA})


def with_section(text: str, name: str, section: str) -> str:
    """Replace our section called `name`, or add it. The owner's own words around it stay."""
    start, end = f"<!-- nluaug-hf: {name} -->", f"<!-- nluaug-hf: end of {name} -->"
    block = f"{start}\n{section}\n{end}"
    ours = re.search(
        rf"^{re.escape(start)}\s*$.*?^{re.escape(end)}", text, re.DOTALL | re.MULTILINE
    )
    if ours:
        return text[: ours.start()] + block + text[ours.end() :]
    return f"{text.rstrip()}\n\n{block}\n".lstrip()


def add_to_list(metadata: dict[str, Any], key: str, values: Iterable[str]) -> None:
    """Card metadata holds one value or a list of them."""
    present = metadata.get(key) or []
    merged = list(dict.fromkeys([*([present] if isinstance(present, str) else present), *values]))
    if merged:
        metadata[key] = merged[0] if key == "license" and len(merged) == 1 else merged


def split_card(card: str) -> tuple[dict[str, Any], str]:
    """A README's metadata and its text."""
    try:
        parsed = RepoCard(card) if card.lstrip().startswith("---") else None
    except (ValueError, yaml.YAMLError) as error:
        raise DataError(f"The existing README.md has invalid metadata: {error}") from None
    return (parsed.data.to_dict(), parsed.text) if parsed else ({}, card)


def join_card(metadata: dict[str, Any], text: str) -> str:
    header = yaml.safe_dump(metadata, sort_keys=False, allow_unicode=True)
    return f"---\n{header}---\n\n{text.lstrip()}"

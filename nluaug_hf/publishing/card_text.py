"""What dataset and model cards share: safe Markdown, and a section that we may rewrite."""

import html
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml
from huggingface_hub import CardData, RepoCard
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ..core.errors import DataError
from ..core.rows import LOGS
from ..core.schema import UNKNOWN_LANGUAGE
from ..core.text_files import read_text
from ..corpora import CORPORA, builder_class

CARD = "README.md"
_FOLDER = Path(__file__).with_name("templates")
_HUB_LANGUAGE = re.compile("[a-z]{2,3}|code|multilingual")


def _as_text(value: object) -> str:
    """Markdown that shows `value` as it is: never as a tag, a link, a formula or a new cell."""
    if isinstance(value, Markup):
        return value
    line = html.escape(re.sub(r"\s+", " ", str(value)), quote=False)
    return re.sub(r"[\\`*\[\]|~$]|(?<!\w)_|_(?!\w)|:(?=//)|@", lambda m: f"&#{ord(m[0])};", line)


def _code(source: str, language: str = "python") -> Markup:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", source))])
    return Markup(f"{fence}{language}\n{source.strip()}\n{fence}")


# Every value in a template goes through `_as_text`, unless it is marked `safe` or is `code`.
_TEMPLATES = Environment(
    loader=FileSystemLoader(_FOLDER), finalize=_as_text, trim_blocks=True, undefined=StrictUndefined
)
_TEMPLATES.filters["code"] = _code
_TEMPLATES.globals |= {"CORPORA": CORPORA, "LOGS": LOGS, "builder_class": builder_class}


def write_card(metadata: dict[str, Any], text: str, part: str, template: str, **values: Any) -> str:
    """A card whose section called `part` is replaced or added. The rest of `text` stays."""
    start, end = f"<!-- nluaug-hf: {part} -->", f"<!-- nluaug-hf: end of {part} -->"
    ours = re.search(rf"(?ms)^{re.escape(start)}\s*$.*?^{re.escape(end)}", text)
    before = text[: ours.start()] if ours else f"{text.rstrip()}\n\n"
    after = text[ours.end() :] if ours else "\n"
    section = _TEMPLATES.get_template(template).render(values).strip()
    pieces = {"before": before.lstrip(), "section": f"{start}\n{section}\n{end}", "after": after}
    return str(RepoCard.from_template(CardData(**metadata), str(_FOLDER / "card.md"), **pieces))


def add_to_list(metadata: dict[str, Any], key: str, values: Iterable[str]) -> None:
    """Card metadata holds one value or a list of them."""
    present = metadata.get(key) or []
    merged = list(dict.fromkeys([*([present] if isinstance(present, str) else present), *values]))
    if merged:
        metadata[key] = merged[0] if key == "license" and len(merged) == 1 else merged


def add_languages(metadata: dict[str, Any], languages: Iterable[str]) -> None:
    """The Hub refuses a card whose languages are not ISO 639 codes, so the others are left out."""
    add_to_list(metadata, "language", sorted(set(languages) - {UNKNOWN_LANGUAGE}))
    codes = [name for name in metadata.get("language") or [] if _HUB_LANGUAGE.fullmatch(str(name))]
    metadata["language"] = codes or None


def add_licences(metadata: dict[str, Any], corpora: Iterable[str]) -> None:
    """A licence that is not on the Hub's list is `other`, with a name and a link."""
    builders = {name: builder_class(name) for name in sorted(corpora) if name in CORPORA}
    add_to_list(metadata, "license", sorted({each.license_id for each in builders.values()}))
    if unlisted := [name for name, each in builders.items() if each.license_id == "other"]:
        metadata.setdefault("license_name", f"{'-and-'.join(unlisted)}-terms")
        metadata.setdefault("license_link", builders[unlisted[0]].homepage)


def card_in(folder: Path) -> str:
    return read_text(folder / CARD) if (folder / CARD).exists() else ""


def split_card(card: str) -> tuple[dict[str, Any], str]:
    """A README's metadata and its text."""
    try:
        parsed = RepoCard(card) if card.lstrip().startswith("---") else None
    except (ValueError, yaml.YAMLError) as error:
        raise DataError(f"The existing README.md has invalid metadata: {error}") from None
    return (parsed.data.to_dict(), parsed.text) if parsed else ({}, card)

"""Dialogflow agents: the exported zip, or the folder that it unpacks to. CX is only read."""

import json
import re
import uuid
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from copy import deepcopy
from functools import partial
from itertools import zip_longest
from pathlib import Path, PurePosixPath
from typing import Any

from ...core.errors import DataError
from ...core.rows import Row
from ...core.text_files import parse_json
from ...core.utterance import Utterance
from .. import archives, spans
from ..base import NOTE, Entry, Format, Intake, Layout, expecting, has_keys, numbered
from ..tables import records
from . import exports

_AGENT = "agent.json"
_CX_FOLDERS = "entityTypes|flows|testCases|webhooks|playbooks|tools|generat\\w+|agentTransition\\w+"
_OWNED = re.compile(rf"(agent|package|(intents|entities|{_CX_FOLDERS})(/[^/.][^/]*)+)\.json")
# The phrases of an intent, or the values of an entity, in one language: in ES, and in CX.
_PART = re.compile(r"(.+)_(?:usersays|entries)_([a-z]{2,3}(?:-\w+)?)\.json", re.IGNORECASE)
_CX_PART = re.compile(r"(\w+/([^/]+))/(trainingPhrases|entities)/([\w-]+)\.json")
_LOCALES = {"zh": "zh-cn"}
_MAX_PHRASES, _MAX_PARAMETERS, _MAX_PHRASE, _MAX_ENTITY_NAME = 2000, 20, 768, 30
_check_limit = partial(exports.check_limit, "dialogflow")

# The JSON files of an agent, by their paths in it.
Files = dict[str, Any]


def members(folder: Path) -> list[Path]:
    paths = sorted(folder.rglob("*.json")) if (folder / "intents").is_dir() else []
    owned = {name: p for p in paths if _OWNED.fullmatch(name := p.relative_to(folder).as_posix())}
    return list(owned.values()) if _AGENT in owned or any(map(_is_list, owned)) else []


def _is_list(name: str) -> bool:
    return bool(_PART.fullmatch(name) or _CX_PART.fullmatch(name))


def recognizes(path: Path) -> bool:
    return bool(_names_in(path))


def _names_in(path: Path) -> dict[str, str]:
    """The files of the agent in a folder or a zip, each with its name there."""
    if path.is_dir():
        return {name: name for name in (p.relative_to(path).as_posix() for p in members(path))}
    try:
        with zipfile.ZipFile(path) as archive:
            # A folder that was zipped again has the agent one level down, perhaps with backslashes.
            names = {name.replace("\\", "/"): name for name in archive.namelist()}
    except (zipfile.BadZipFile, NotImplementedError):
        return {}
    roots = [name.removesuffix(_AGENT) for name in names if PurePosixPath(name).name == _AGENT]
    if not roots:
        return {}
    root = min(roots, key=len)
    inner = {name[len(root) :]: names[name] for name in sorted(names) if name.startswith(root)}
    return {name: inner[name] for name in inner if _OWNED.fullmatch(name)}


def is_copy(path: Path, other: Path) -> bool:
    """Whether two agents are one, perhaps at different times: most of their lists are the same."""
    ours, theirs = (set(filter(_is_list, _names_in(each))) for each in (path, other))
    return len(ours & theirs) * 2 > len(ours)


def _files(path: Path) -> Files:
    files, names = {}, _names_in(path)
    with nullcontext() if path.is_dir() else archives.opened(path) as archive:
        for name, stored in names.items():
            data = archives.read_member(archive, stored) if archive else (path / name).read_bytes()
            try:
                files[name] = parse_json(data.decode("utf-8-sig"))
            except (DataError, UnicodeDecodeError) as error:
                raise DataError(f"{path}/{name}: {error}") from None
    if not files:
        raise DataError(f"{path}: no {_AGENT}, so not a Dialogflow agent. Unpack any other zip.")
    return files


def _lists(files: Files, folder: str, inline: str) -> Iterator[tuple[str, Any, str | None, Any]]:
    """The file, owner, language and items of each list. Old exports have them under `inline`."""
    for name, content in ((name, files[name]) for name in files if re.match(folder, name)):
        if part := _CX_PART.fullmatch(name):
            owner = files.get(f"{part[1]}/{part[2]}.json", {})
            owner = owner | {"name": owner.get("displayName", part[2])}
            yield name, owner, part[4], content.get(part[3], [])
        elif isinstance(content, list) and (part := _PART.fullmatch(name)):
            owner = files.get(f"{part[1]}.json") or {"name": PurePosixPath(part[1]).name}
            yield name, owner, part[2], content
        elif inline in content:
            yield name, content, files.get(_AGENT, {}).get("language"), content[inline]


def read(path: Path, intake: Intake) -> Iterator[Entry]:
    files, templates = _files(path), 0
    found = []
    slots_of: dict[str, dict[str, None]] = {}
    with expecting("a Dialogflow agent", path):
        for name, intent, locale, phrases in _lists(files, "intents/", "userSays"):
            types = {p.get("id"): p.get("entityType") for p in intent.get("parameters", ())}
            for place, phrase in numbered(f"{path}/{name}", phrases):
                if phrase.get("isTemplate"):
                    templates += 1
                    continue
                pieces = phrase.get("parts") or phrase["data"]
                record = spans.from_pieces((p.get("text", ""), _label(p)) for p in pieces)
                record |= {"id": phrase.get("id"), "intent": intent["name"], "language": locale}
                found.append((place, record | {NOTE: phrase.get(NOTE)}))
                for piece in filter(_label, pieces):
                    entity = piece.get("meta") or types.get(_label(piece)) or ""
                    slots_of.setdefault(entity, {})[str(_label(piece))] = None
        for _, entity, locale, items in _lists(files, "entit(ies|yTypes)/", "entries"):
            # Patterns, and values that refer to other entities, are not words to say.
            is_pattern = entity.get("isRegexp") or entity.get("kind") == "KIND_REGEXP"
            said = [item for item in items if not is_pattern and "@" not in item["value"]]
            values = [(item["value"], item.get("synonyms") or [item["value"]]) for item in said]
            exports.add_values(intake, slots_of.get(f"@{entity['name']}", ()), values, locale)
        exports.note_locales(intake.layout, (record for _, record in found))
        if not any(map(_CX_PART.fullmatch, files)):
            intake.layout["dialogflow"] = {n: _without_rows(n, files[n]) for n in files}
            intake.layout["dialogflow_types"] = {s: e for e in slots_of for s in slots_of[e]}
    if templates:
        intake.warnings.append(f"{path}: {templates} phrases are templates, and are left out.")
    return records.entries(path, found, intake, exports.COLUMNS)


def _label(piece: dict[str, Any]) -> str | None:
    entity = piece.get("meta") or ""
    label = piece.get("parameterId") or piece.get("alias") or entity.lstrip("@")
    return label if label and entity != "@sys.ignore" else None


def _without_rows(name: str, content: Any) -> Any:
    if not name.startswith("intents/"):
        return content
    if isinstance(content, list):
        return [phrase for phrase in content if phrase.get("isTemplate")]
    return {key: value for key, value in content.items() if key != "userSays"}


def write(path: Path, rows: list[Row], layout: Layout) -> list[Row]:
    """Importing replaces whole intents, so the source's responses and contexts are written too."""
    locales = exports.locales_of("dialogflow", rows, layout, _LOCALES)
    files: Files = {"package.json": {"version": "1.0.0"}} | deepcopy(layout.get("dialogflow", {}))
    agent = files.setdefault(_AGENT, {"defaultTimezone": "Etc/GMT"})
    main = agent.setdefault("language", Counter(locales).most_common(1)[0][0])
    others = {*(agent.get("supportedLanguages") or ()), *locales} - {main}
    agent["supportedLanguages"] = sorted(others)
    translated = layout.get("translated_lists", {})
    writer = _Writer(files, dict(layout.get("dialogflow_types", {})), translated)
    by_file: dict[str, list[Row]] = {}
    for number, (row, locale) in enumerate(zip(rows, locales, strict=True)):
        by_file.setdefault(writer.add(row, locale, number), []).append(row)
    locale_of = {row["language"]: locale for row, locale in zip(rows, locales, strict=True)}
    for language in sorted(translated.keys() & locale_of.keys()):
        writer.add_lists(translated[language], locale_of[language])
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in sorted(name for name in files if files[name]):
            archive.writestr(name, json.dumps(files[name], ensure_ascii=False, indent=2))
    return [row for name in sorted(by_file) for row in by_file[name]]


class _Writer:
    """Adds rows to an agent's files, with the intents, parameters and entities that they need."""

    def __init__(self, files: Files, types: dict[str, str], translated: Layout) -> None:
        self.files, self.types = files, types
        self.canonical = {
            (language, form): value
            for language, lists in translated.items()
            for value, forms in lists["synonym"]
            for form in forms
        }
        self.stems = {
            (name.partition("/")[0], content["name"]): name.removesuffix(".json")
            for name, content in files.items()
            if "/" in name and has_keys(content, "name")
        }
        # The stem of each entity that is made here, and the values that each file has.
        self.made: dict[str, str] = {}
        self.values: dict[tuple[str, str], dict[str, Any]] = {}

    def add(self, row: Row, locale: str, number: int) -> str:
        """Return the name of the file that gets the row."""
        stem = self._stem("intents", row["intent"], auto=True, contexts=[], priority=500000)
        intent, name = self.files[f"{stem}.json"], f"{stem}_usersays_{locale}.json"
        text, position, pieces = row["text"], 0, []
        slots = Utterance.from_row(row).character_spans
        for (start, end, label), own in zip_longest(slots, row.get("slot_attributes") or ()):
            entity, words = self._entity(row, intent, label), text[start:end]
            pieces.append({"text": text[position:start], "userDefined": False})
            pieces.append({"text": words, "meta": entity, "alias": label, "userDefined": True})
            if entity in self.made:
                listed = self.canonical.get((row["language"], words), words)
                value = (own or {}).get("value") or listed
                self._add_value(self.made[entity], locale, value, [words])
            position = end
        pieces.append({"text": text[position:], "userDefined": False})
        is_uuid = re.fullmatch(r"[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}", row["id"])
        phrase = {
            "id": row["id"] if is_uuid else _uuid(number, row["id"], text),
            "data": [piece for piece in pieces if piece["text"]],
            **{"isTemplate": False, "count": 0, "lang": locale},
            **({NOTE: row[NOTE]} if row.get(NOTE) else {}),
        }
        self.files.setdefault(name, []).append(phrase)
        what = f"phrases in the intent {row['intent']!r} (ask for fewer variants with n=)"
        _check_limit(row, what, len(self.files[name]), _MAX_PHRASES)
        _check_limit(row, "characters in a phrase", len(text), _MAX_PHRASE)
        return name

    def add_lists(self, lists: Layout, locale: str) -> None:
        """Give the slots' entities these lookups and synonyms."""
        forms = dict(lists.get("synonym", ()))
        canonical = {form: value for value in forms for form in forms[value]}
        for label, entries in lists.get("lookup", ()):
            if stem := self.stems.get(("entities", self.types.get(label, "").lstrip("@"))):
                for value in (canonical.get(entry, entry) for entry in entries):
                    self._add_value(stem, locale, value, forms.get(value, []))

    def _add_value(self, stem: str, locale: str, value: str, forms: list[str]) -> None:
        name = f"{stem}_entries_{locale}.json"
        # Dialogflow allows no brackets in a value, and takes `@` for a reference.
        if not re.search(r"[()@]", value):
            entry = self.values.setdefault((name, value), {"value": value})
            if "synonyms" not in entry:
                self.files.setdefault(name, []).append(entry)
            entry["synonyms"] = list(dict.fromkeys([*entry.get("synonyms", [value]), *forms]))

    def _stem(self, folder: str, name: str, **settings: Any) -> str:
        """The path, without its ending, of an intent or entity. It is made if there is none."""
        if (folder, name) not in self.stems:
            stem = f"{folder}/" + re.sub(r"[^\w -]", "_", name)[:80]
            # Some file systems do not tell letter case apart.
            while f"{stem}.json".lower() in map(str.lower, self.files):
                stem += "_"
            self.stems[folder, name] = stem
            self.files[f"{stem}.json"] = {"id": _uuid(folder, name), "name": name, **settings}
        return self.stems[folder, name]

    def _entity(self, row: Row, intent: dict[str, Any], label: str) -> str:
        """The slot's entity type. A slot that has none gets one."""
        intent["responses"] = intent.get("responses") or [{"messages": []}]
        parameters = intent["responses"][0].setdefault("parameters", [])
        declared = {each.get("name"): each.get("dataType") for each in parameters}
        if not (declared.get(label) or self.types.get(label)):
            name = re.sub(r"^(?![A-Za-z])", "e", re.sub(r"[^A-Za-z0-9_-]", "_", label))
            if len(name) > _MAX_ENTITY_NAME:
                name = f"{name[: _MAX_ENTITY_NAME - 7]}_{_uuid(label)[:6]}"
            if ("entities", name) not in self.stems:
                stem = self._stem("entities", name, isEnum=True, automatedExpansion=True)
                self.made[f"@{name}"] = stem
            self.types[label] = f"@{name}"
        entity = declared.get(label) or self.types[label]
        if label not in declared:
            parameters.append(
                {"name": label, "dataType": entity, "value": f"${label}", "isList": False}
            )
            _check_limit(row, "slots in an intent", len(parameters), _MAX_PARAMETERS)
        return entity


def _uuid(*parts: object) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, repr(parts)))


FORMAT = Format("dialogflow", (".zip",), read, write, recognizes, members, holds_attributes=True)

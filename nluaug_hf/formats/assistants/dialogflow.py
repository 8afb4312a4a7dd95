"""Dialogflow ES agents: the exported zip, or the folder that it unpacks to."""

import json
import re
import uuid
import zipfile
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path, PurePosixPath
from typing import Any

from ...core.errors import DataError
from ...core.rows import Row
from ...core.utterance import Utterance
from .. import archives, spans
from ..base import NOTE, Entry, Format, Layout, Reading, cannot_hold, parse_json
from ..tables import jsonl, records
from . import exports

_AGENT = "agent.json"
_OWNED = re.compile(r"(agent|package|(intents|entities)/[^/.][^/]*)\.json")
# The phrases of an intent, or the values of an entity, in one language.
_PART = re.compile(r"(.+)_(?:usersays|entries)_([a-z]{2,3}(?:-\w+)?)\.json", re.IGNORECASE)
_LOCALES = {"zh": "zh-cn"}

# The JSON files of an agent, by their paths in it.
Files = dict[str, Any]


def members(folder: Path) -> list[Path]:
    if not (folder / "intents").is_dir():
        return []
    paths = [*folder.glob("*.json"), *folder.glob("*/*.json")]
    owned = sorted(p for p in paths if _OWNED.fullmatch(p.relative_to(folder).as_posix()))
    return owned if any(p.name == _AGENT or _PART.fullmatch(p.name) for p in owned) else []


def recognizes(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return any(PurePosixPath(name).name == _AGENT for name in archive.namelist())
    except (zipfile.BadZipFile, NotImplementedError):
        return False


def _contents(path: Path) -> dict[str, bytes]:
    if path.is_dir():
        return {file.relative_to(path).as_posix(): file.read_bytes() for file in members(path)}
    with archives.opened(path) as archive:
        # A folder that was zipped again has the agent one level down, perhaps with backslashes.
        names = {name.replace("\\", "/"): name for name in archive.namelist()}
        roots = [n.removesuffix(_AGENT) for n in names if PurePosixPath(n).name == _AGENT]
        if not roots:
            raise DataError(
                f"{path}: no {_AGENT}, so not a Dialogflow agent. Unpack any other zip."
            )
        root = min(roots, key=len)
        return {
            name[len(root) :]: archives.read_member(archive, names[name])
            for name in sorted(names)
            if name.startswith(root) and _OWNED.fullmatch(name[len(root) :])
        }


def _files(path: Path) -> Files:
    files = {}
    for name, content in _contents(path).items():
        try:
            files[name] = parse_json(content.decode("utf-8-sig"))
        except (DataError, UnicodeDecodeError) as error:
            raise DataError(f"{path}/{name}: {error}") from None
    return files


def _lists(files: Files, folder: str, inline: str) -> Iterator[tuple[str, Any, str | None, Any]]:
    """The file, owner, language and items of each list. Old exports have them under `inline`."""
    for name, content in files.items():
        if not name.startswith(f"{folder}/"):
            continue
        if isinstance(content, list) and (part := _PART.fullmatch(name)):
            owner = files.get(f"{part[1]}.json") or {"name": PurePosixPath(part[1]).name}
            yield name, owner, part[2], content
        elif inline in content:
            yield name, content, files.get(_AGENT, {}).get("language"), content[inline]


def read(path: Path, reading: Reading) -> Iterator[Entry]:
    files = _files(path)
    found: list[records.Placed] = []
    slots_of: dict[str, dict[str, None]] = {}
    templates = 0
    with exports.expecting("a Dialogflow ES agent", path):
        if "defaultLanguageCode" in files.get(_AGENT, {}):
            raise DataError(f"{path} is a Dialogflow CX agent; only Dialogflow ES is read")
        for name, intent, locale, phrases in _lists(files, "intents", "userSays"):
            for place, phrase in jsonl.numbered(f"{path}/{name}", phrases):
                if phrase.get("isTemplate"):
                    templates += 1
                    continue
                pieces = [(piece["text"], _label(piece)) for piece in phrase["data"]]
                record = {"id": phrase.get("id"), "intent": intent["name"], "language": locale}
                found.append((place, record | spans.from_pieces(pieces) | {NOTE: phrase.get(NOTE)}))
                for piece in filter(_label, phrase["data"]):
                    slots_of.setdefault(piece.get("meta", ""), {})[str(_label(piece))] = None
        for _, entity, locale, items in _lists(files, "entities", "entries"):
            # Patterns, and values that refer to other entities, are not words to say.
            said = [i for i in items if not entity.get("isRegexp") and "@" not in i["value"]]
            values = [(item["value"], item.get("synonyms") or [item["value"]]) for item in said]
            exports.add_values(reading, slots_of.get(f"@{entity['name']}", ()), values, locale)
        exports.note_locales(reading.layout, (record for _, record in found))
        reading.layout["dialogflow"] = {name: _without_rows(name, files[name]) for name in files}
        reading.layout["dialogflow_types"] = {s: meta for meta in slots_of for s in slots_of[meta]}
    if templates:
        reading.warnings.append(f"{path}: {templates} phrases are templates, and are left out.")
    return records.entries(path, found, reading, exports.COLUMNS)


def _label(piece: dict[str, Any]) -> str | None:
    entity = piece.get("meta") or ""
    return None if entity == "@sys.ignore" else piece.get("alias") or entity.lstrip("@") or None


def _without_rows(name: str, content: Any) -> Any:
    if not name.startswith("intents/"):
        return content
    if isinstance(content, list):
        return [phrase for phrase in content if phrase.get("isTemplate")]
    return {key: value for key, value in content.items() if key != "userSays"}


def write(path: Path, rows: list[Row], layout: Layout) -> list[Row]:
    """Importing replaces whole intents, so the source's responses and contexts are written too."""
    exports.refuse_roles("dialogflow", rows)
    locales = exports.locales_of("dialogflow", rows, layout, _LOCALES)
    files: Files = {"package.json": {"version": "1.0.0"}} | deepcopy(layout.get("dialogflow", {}))
    agent = files.setdefault(_AGENT, {"defaultTimezone": "Etc/GMT"})
    main = agent.setdefault("language", Counter(locales).most_common(1)[0][0])
    agent["supportedLanguages"] = sorted(
        {*(agent.get("supportedLanguages") or ()), *locales} - {main}
    )
    writer = _Writer(files, dict(layout.get("dialogflow_types", {})))
    by_file: dict[str, list[Row]] = {}
    for number, (row, locale) in enumerate(zip(rows, locales, strict=True)):
        by_file.setdefault(writer.add(row, locale, number), []).append(row)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in sorted(name for name in files if files[name]):
            archive.writestr(name, json.dumps(files[name], ensure_ascii=False, indent=2))
    return [row for name in sorted(by_file) for row in by_file[name]]


class _Writer:
    """Adds rows to an agent's files, with the intents, parameters and entities that they need."""

    def __init__(self, files: Files, types: dict[str, str]) -> None:
        self.files, self.types = files, types
        self.stems = {
            (name.partition("/")[0], content["name"]): name.removesuffix(".json")
            for name, content in files.items()
            if "/" in name and exports.has_keys(content, "name")
        }
        # The values of the entities that are made here, by file.
        self.values: set[tuple[str, str]] = set()
        self.made: dict[str, str] = {}

    def add(self, row: Row, locale: str, number: int) -> str:
        """Return the name of the file that gets the row."""
        if not row["intent"]:
            raise cannot_hold("dialogflow", row, "a row with no intent")
        stem = self._stem(
            "intents", row["intent"], {"auto": True, "contexts": [], "priority": 500000}
        )
        text, position, pieces = row["text"], 0, []
        for start, end, label in Utterance.from_row(row).character_spans:
            entity = self._entity(self.files[f"{stem}.json"], label, text[start:end], locale)
            pieces.append({"text": text[position:start], "userDefined": False})
            pieces.append(
                {"text": text[start:end], "meta": entity, "alias": label, "userDefined": True}
            )
            position = end
        pieces.append({"text": text[position:], "userDefined": False})
        is_uuid = re.fullmatch(r"[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}", row["id"])
        name = f"{stem}_usersays_{locale}.json"
        self.files.setdefault(name, []).append(
            {
                "id": row["id"] if is_uuid else _uuid(number, row["id"], text),
                "data": [piece for piece in pieces if piece["text"]],
                "isTemplate": False,
                "count": 0,
                "lang": locale,
                **({NOTE: row[NOTE]} if row.get(NOTE) else {}),
            }
        )
        return name

    def _stem(self, folder: str, name: str, settings: dict[str, Any]) -> str:
        """The path, without its ending, of an intent or entity. It is made if there is none."""
        if (folder, name) not in self.stems:
            stem = f"{folder}/" + re.sub(r"[^\w -]", "_", name)[:80]
            # Some file systems do not tell letter case apart.
            while f"{stem}.json".lower() in map(str.lower, self.files):
                stem += "_"
            self.stems[folder, name] = stem
            self.files[f"{stem}.json"] = {"id": _uuid(folder, name), "name": name, **settings}
        return self.stems[folder, name]

    def _entity(self, intent: dict[str, Any], label: str, words: str, locale: str) -> str:
        """The slot's entity type. A slot that has none gets one, with the values in the rows."""
        if not intent.get("responses"):
            intent["responses"] = [{"messages": []}]
        parameters = intent["responses"][0].setdefault("parameters", [])
        entity = next(
            (each.get("dataType") for each in parameters if each.get("name") == label), None
        )
        if not entity and not self.types.get(label):
            name = re.sub(r"^(?![A-Za-z])", "e", re.sub(r"[^A-Za-z0-9_-]", "_", label))
            is_new = ("entities", name) not in self.stems
            stem = self._stem("entities", name, {"isEnum": True, "automatedExpansion": True})
            self.types[label] = f"@{name}"
            self.made |= {f"@{name}": stem} if is_new else {}
        entity = entity or self.types[label]
        if not any(each.get("name") == label for each in parameters):
            parameters.append(
                {"name": label, "dataType": entity, "value": f"${label}", "isList": False}
            )
        entries = f"{self.made.get(entity)}_entries_{locale}.json"
        # Dialogflow allows no brackets in a value, and takes `@` for a reference.
        if (
            entity in self.made
            and (entries, words) not in self.values
            and not re.search(r"[()@]", words)
        ):
            self.values.add((entries, words))
            self.files.setdefault(entries, []).append({"value": words, "synonyms": [words]})
        return entity


def _uuid(*parts: object) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, repr(parts)))


FORMAT = Format("dialogflow", (".zip",), read, write, recognizes, members, holds_attributes=True)

"""Stop where a column that looks like labels would go unread, and name the option to pass."""

import re

from ...core.errors import DataError
from . import cells
from .contents import Holds
from .fields import Plan
from .headings import candidates, has_word, key_of, option
from .survey import LISTS, OTHER_TASK, SINGLE, Survey, is_verdict, may_hold_slots

# Columns that are named for intents, for slots, and for facts about a row.
_LABELS = has_word("intent label class classes category categories cat topic act")
_SLOTS = has_word("slot entity entities span annotation label ner")
_ABOUT_THE_ROW = has_word(
    "id uid uuid guid idx index unnamed no nr number # annotator approver user username author "
    "reviewer created updated date time timestamp comment note remark source origin url file "
    "filename hash session version meta metadata score confidence count length status response "
    "reply translation"
)
# In data that has slots, these say where a row is from. In other data they may be its classes.
_ORIGIN = has_word("domain channel priority speaker doc document dataset batch title licen[cs]e")
_REMARK = has_word("comment note remark response reply translation")
_TREE = re.compile(r"\[(IN|SL):\w+ ")


def check_slots_are_read(survey: Survey, plan: Plan) -> None:
    """Raise if a column that looks like slots would go unread."""
    if "slots" in survey.chosen or survey.is_own:
        return
    read = plan.columns.get("slots")
    if read and survey.holds[read] is Holds.NUMBERS:
        raise _numbered_tags(read)
    has_slots = survey.holds.get(read or plan.columns["text"]) not in (
        Holds.NOTHING,
        Holds.TEXT,
        Holds.NUMBER,
    )
    for name in filter(may_hold_slots, survey.unread(plan)):
        holds = survey.holds[name]
        if read and holds is survey.holds[read] and holds in (Holds.TAGS, Holds.SPANS):
            if any(record.get(name) != record.get(read) for record in survey.records):
                raise DataError(
                    f"both {read!r} and {name!r} hold slots; choose one, as in "
                    f"{option('slots', read)}"
                )
        elif has_slots or holds is Holds.NOTHING or _is_remark(name):
            continue
        elif _TREE.match(str(survey.example(name))):
            raise DataError(
                f"the column {name!r} has TOP's nested parses, which are not read. Mark the slots "
                f"in the text, as in [Roma](city); to leave them, pass {option('slots', None)}"
            )
        elif holds is Holds.MARKUP and "text" not in survey.chosen:
            raise DataError(
                f"the column {name!r} has slots marked in it. Read it with "
                f"{option('text', name)}, or leave it with {option('slots', None)}"
            )
        elif holds is Holds.NUMBERS and candidates("slots", [name], {}):
            raise _numbered_tags(name)
        elif candidates("slots", [name], {}) or (holds in LISTS and _SLOTS.search(key_of(name))):
            raise DataError(
                f"the column {name!r} is named for labels, but holds neither tags nor "
                f"character spans: {survey.example(name)!r:.80}. If these are intents, "
                f"pass {option('intent', name)}; to leave them, {option('slots', None)}"
            )
        elif _marks_part_of_text(survey, plan, name):
            raise DataError(
                f"the column {name!r} seems to give one slot of each text. Mark the slots in the "
                f"text, as in [Roma](city), or list them as [start, end, label]; to leave them, "
                f"pass {option('slots', None)}"
            )


def _is_remark(name: str) -> bool:
    """Such a column may quote the text or hold a link, and still labels nothing."""
    return bool(_REMARK.search(key_of(name))) and not _SLOTS.search(key_of(name))


def _marks_part_of_text(survey: Survey, plan: Plan, name: str) -> bool:
    """Whether it has a slot's offset, or its words, as a column for each slot label does."""
    if key_of(name) in ("end", "end_offset", "end_char", "char_end", "end_index", "end_pos"):
        has_start = any(
            word in key_of(other) for other in survey.holds for word in ("start", "begin")
        )
        return has_start and all(str(cell).strip().isdecimal() for cell in survey.samples[name])
    if survey.holds[name] is not Holds.TEXT or "text" not in plan.columns:
        return False
    pairs = [
        (str(record[name]).strip(), str(record.get(plan.columns["text"])))
        for record in survey.records
        if not cells.is_empty(record.get(name))
    ]
    parts = {words for words, text in pairs if words in text and len(words) + 2 < len(text)}
    is_always = sum(words in parts and words in text for words, text in pairs) > 0.9 * len(pairs)
    return is_always and len(parts) > 1 and "intent" in plan.columns


def _numbered_tags(name: str) -> DataError:
    return DataError(
        f"the tags in {name!r} are numbers, with no names. Give them as O, B-label and "
        f"I-label, or as a ClassLabel, which Parquet keeps; or leave them with "
        f"{option('slots', None)}"
    )


def check_intents_are_read(survey: Survey, plan: Plan) -> None:
    """Raise if no intents are read, and a column that looks like them would go unread."""
    read = survey.holds.get(plan.columns.get("intent", ""), Holds.NOTHING)
    if "intent" in survey.chosen or survey.is_own:
        return
    if read is not Holds.NOTHING:
        return _check_not_swapped(survey, plan)
    has_slots = (
        "slots" in plan.columns
        or survey.holds[plan.columns.get("text") or plan.columns["tokens"]] is Holds.MARKUP
    )
    if found := [
        name for name in survey.unread(plan) if _looks_like_classes(survey, name, has_slots)
    ]:
        name = max(found, key=lambda name: bool(_LABELS.search(key_of(name))))
        raise DataError(
            f"no column is read as the intent, but {name!r} looks like one "
            f"({survey.example(name)!r:.60}). Read it with {option('intent', name)}, or say "
            f"that there are no intents with {option('intent', None)}"
        )


def _check_not_swapped(survey: Survey, plan: Plan) -> None:
    """Pairs may have the label first, and a header may name its columns in the wrong order."""
    text, intent = plan.columns.get("text", ""), plan.columns["intent"]
    texts, intents = ({str(cell) for cell in survey.samples.get(n, ())} for n in (text, intent))
    are_sentences = sum(len(cell.split()) for cell in intents) > 2 * len(intents)
    are_names = all(len(cell.split()) == 1 for cell in texts)
    if (
        survey.holds[intent] in SINGLE
        and are_sentences
        and are_names
        and 0 < len(texts) < len(intents)
    ):
        raise DataError(
            f"{text!r} seems to hold the intents, and {intent!r} the texts. If so, pass "
            f"columns={{'text': {intent!r}, 'intent': {text!r}}} (--columns text={intent},"
            f"intent={text}); if not, {option('intent', intent)}"
        )


def _looks_like_classes(survey: Survey, name: str, has_slots: bool) -> bool:
    key, holds, sample = key_of(name), survey.holds[name], survey.samples[name]
    if OTHER_TASK.search(key) or is_verdict(name, sample):
        return False
    if _LABELS.search(key) and holds in (*SINGLE, Holds.NAMES, Holds.OBJECTS):
        return holds in SINGLE or not _SLOTS.search(key) or not has_slots
    if _ABOUT_THE_ROW.search(key) or name.startswith("_") or holds not in SINGLE:
        return False
    if has_slots and _ORIGIN.search(key):
        return False
    # Labels are on nearly every row, and notes on few.
    if sum(cells.is_empty(record.get(name)) for record in survey.records) * 2 >= len(
        survey.records
    ):
        return False
    values = {str(cell).strip() for cell in sample}
    repeats = len(values) * 2 <= len(sample)
    if holds is Holds.NUMBER:
        return not has_slots and len(values) < len(sample)
    is_short = sum(len(value.split()) for value in values) <= 4 * len(values)
    return is_short and (repeats or len(sample) < 20 or not has_slots)

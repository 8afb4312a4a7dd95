"""Stop where labels would go unread or the wrong column may be read, and name the options."""

import re
from collections.abc import Iterable, Iterator

from ...core.errors import DataError
from . import cells
from .contents import Holds
from .fields import Plan
from .headings import USERS, candidates, has_word, is_own, key_of, option
from .survey import LISTS, OTHER_TASK, SINGLE, Survey, may_hold_slots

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
_USERS = has_word(USERS)
_SAID = has_word(f"{USERS} utterance")
_NOT_SAID = has_word("id name type agent intent label note comment source translation")
# Not a name or a date.
_SENTENCE = re.compile(r"\w [^\W\dA-Z]")
_WORD = re.compile(r"[^\W\d]{2,}")
_END = re.compile(r"(char_)?end(_(offset|char|index|pos))?")
_TREE = re.compile(r"\[(IN|SL):\w+ ")
_NO_SLOTS = f"to leave them, pass {option(slots=None)}"


def check(survey: Survey, plan: Plan, fields: Iterable[str] = ("slots", "intent", "text")) -> None:
    """Raise for the first doubt about one of these fields that the user has not settled."""
    finders = {"slots": _about_slots, "intent": _about_intents, "text": _about_texts}
    for field in () if is_own(survey.holds) else fields:
        for doubt in () if field in survey.chosen else finders[field](survey, plan):
            raise DataError(doubt)


def _about_texts(survey: Survey, plan: Plan) -> Iterator[str]:
    """A log has the bot's words beside the user's, and a survey its prompt beside the answers."""
    text = plan.columns.get("text", "")
    has_own_slots = plan.notation in ("tags", "spans") or "tokens" in plan.columns
    for name in () if has_own_slots else survey.unread(plan):
        if survey.holds[name] is Holds.TEXT and _is_rival(survey, name, text):
            yield (
                f"the users' words may be in {name!r} ({survey.example(name)!r:.60}) or in "
                f"{text!r}. Pass {survey.text_option(name)} or {survey.text_option(text)}"
            )


def _is_rival(survey: Survey, name: str, text: str) -> bool:
    """Whether a column has as good a claim to be the text as the one that is, and other words."""
    pairs = [(str(r[name]), str(r.get(text)).lower()) for r in survey.records if r.get(name)]
    theirs, ours = {other for other, _ in pairs}, {own for _, own in pairs}
    key, is_named = key_of(name), bool(candidates("text", [name], {}))
    is_spoken = sum(bool(_SENTENCE.search(other)) for other in theirs) * 2 > len(theirs)
    if _USERS.search(key_of(text)) and not _USERS.search(key):
        return False
    if _SAID.search(key) and not _NOT_SAID.search(key):
        has_claim = is_named or is_spoken
    elif is_named:
        # A prompt or a channel repeats, and a text with slots marked in it is the labelled one.
        has_claim = len(theirs) * 2 > len(ours) and survey.holds[text] is not Holds.MARKUP
    else:
        is_varied = len(theirs) >= len(ours) * 2 and not _ABOUT_THE_ROW.search(key)
        has_claim = is_spoken and is_varied and key_of(text) not in ("text", "utterance")
    differs = (any(w not in own for w in _WORD.findall(other.lower())) for other, own in pairs)
    return has_claim and sum(differs) * 2 >= len(pairs) > 0


def _about_slots(survey: Survey, plan: Plan) -> Iterator[str]:
    read = plan.columns.get("slots", "")
    has_slots = survey.holds[read or plan.columns["text"]] in (Holds.MARKUP, Holds.TAGS, *LISTS)
    for name in filter(may_hold_slots, [read] * bool(read) + survey.unread(plan)):
        holds, example = survey.holds[name], survey.example(name)
        is_named = bool(candidates("slots", [name], {}))
        if holds is Holds.NUMBERS and is_named and (name == read or not has_slots):
            yield (
                f"the tags in {name!r} are numbers, with no names. Give them as O, B-label and "
                f"I-label, or as a ClassLabel, which Parquet keeps; {_NO_SLOTS}"
            )
        elif holds is survey.holds.get(read) and holds in (Holds.TAGS, Holds.SPANS):
            if any(record.get(name) != record.get(read) for record in survey.records):
                yield f"both {read!r} and {name!r} hold slots; choose, as in {option(slots=read)}"
        elif has_slots or name == read or _is_remark(name):
            continue
        elif _TREE.match(str(example)):
            yield (
                f"the column {name!r} has TOP's nested parses, which are not read. Mark the slots "
                f"in the text, as in [Roma](city); {_NO_SLOTS}"
            )
        elif holds is Holds.MARKUP and "text" not in survey.chosen:
            yield f"{name!r} has slots marked in it. Read it with {option(text=name)}; {_NO_SLOTS}"
        elif is_named or (holds in LISTS and _SLOTS.search(key_of(name))):
            may_be_intents = "intent" not in plan.columns and holds in (*SINGLE, Holds.NAMES)
            advice = f"If they are intents, pass {option(intent=name)}"
            yield (
                f"the column {name!r} is named for labels, but holds neither tags nor character "
                f"spans ({example!r:.80}). "
                f"{advice if may_be_intents else 'Give them as [start, end, label]'}; {_NO_SLOTS}"
            )
        elif _marks_part_of_text(survey, plan, name):
            yield (
                f"the column {name!r} seems to give one slot of each text. Mark the slots in the "
                f"text, as in [Roma](city), or list them as [start, end, label]; {_NO_SLOTS}"
            )


def _is_remark(name: str) -> bool:
    """Such a column may quote the text or hold a link, and still labels nothing."""
    return bool(_REMARK.search(key_of(name))) and not _SLOTS.search(key_of(name))


def _marks_part_of_text(survey: Survey, plan: Plan, name: str) -> bool:
    """Whether it has a slot's offset, or its words, as a column for each slot label does."""
    if _END.fullmatch(key_of(name)) and survey.holds[name] is Holds.NUMBER:
        return any(re.search("start|begin", key_of(other)) for other in survey.holds)
    if survey.holds[name] is not Holds.TEXT or not {"text", "intent"} <= plan.columns.keys():
        return False
    filled = (record for record in survey.records if not cells.is_empty(record.get(name)))
    pairs = [(str(r[name]).strip(), str(r.get(plan.columns["text"]))) for r in filled]
    parts = {words for words, text in pairs if words in text and len(words) + 2 < len(text)}
    found = sum(words in parts and words in text for words, text in pairs)
    return len(parts) > 1 and found > 0.9 * len(pairs)


def _about_intents(survey: Survey, plan: Plan) -> Iterator[str]:
    text, intent = plan.columns.get("text", ""), plan.columns.get("intent", "")
    texts, intents = ({str(cell) for cell in survey.samples.get(n, ())} for n in (text, intent))
    # Pairs may have the label first, and a header may name its columns in the wrong order.
    are_sentences = sum(len(cell.split()) for cell in intents) > 2 * len(intents)
    are_names = 0 < len(texts) < len(intents) and all(len(cell.split()) == 1 for cell in texts)
    if are_sentences and are_names and survey.holds[intent] in SINGLE:
        yield (
            f"{text!r} seems to hold the intents, and {intent!r} the texts. If so, pass "
            f"{option(text=intent, intent=text)}; if not, {option(intent=intent)}"
        )
    has_slots = "slots" in plan.columns or survey.holds.get(text) is Holds.MARKUP
    unread = [] if intents else survey.unread(plan)
    if "slots" in survey.chosen:
        unread = [name for name in unread if not candidates("slots", [name], {})]
    for name in sorted(unread, key=lambda name: not _LABELS.search(key_of(name))):
        if _looks_like_classes(survey, name, has_slots):
            yield (
                f"no column is read as the intent, but {name!r} looks like one "
                f"({survey.example(name)!r:.60}). Read it with {option(intent=name)}, or say that "
                f"there are no intents with {option(intent=None)}"
            )


def _looks_like_classes(survey: Survey, name: str, has_slots: bool) -> bool:
    key, holds, sample = key_of(name), survey.holds[name], survey.samples[name]
    if _LABELS.search(key) and holds in (*SINGLE, Holds.NAMES, Holds.OBJECTS):
        return not OTHER_TASK.search(key) and (
            holds in SINGLE or not (has_slots and _SLOTS.search(key))
        )
    is_other = OTHER_TASK.search(key) or _ABOUT_THE_ROW.search(key) or name.startswith("_")
    # Labels are on nearly every row, and notes on few.
    is_rare = len(cells.filled(survey.records, name)) * 2 <= len(survey.records)
    if is_other or is_rare or holds not in SINGLE or (has_slots and _ORIGIN.search(key)):
        return False
    values = {str(cell).strip() for cell in sample}
    if holds is Holds.NUMBER:
        return not has_slots and len(values) < len(sample)
    is_short = sum(len(value.split()) for value in values) <= 4 * len(values)
    return is_short and (len(values) * 2 <= len(sample) or len(sample) < 20 or not has_slots)

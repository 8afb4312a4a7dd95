"""`translate`: a bot's training rows and value lists, in languages that it has no rows in."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from datasets import Dataset

from ..core.errors import DataError, UsageError, check_integer
from ..core.rows import Row, corpora_in, is_gold
from ..core.schema import UNKNOWN_LANGUAGE
from ..corpora import RESTRICTED
from ..formats.base import SOURCE_TEXT
from ..generation.channel import ARGUMENTS, Channel
from ..generation.harvest import Harvest
from ..generation.languages import Language
from ..generation.translating import MAX_NEW, Translator
from ..generation.translating_lists import ListTranslator
from ..operations.listed import Lookups
from .bot import Bot, attach
from .loading import gold_rows
from .reading import dataset_of
from .silver import drop_scored_copies, reply_cache
from .source import Source


def translate(data: Any, to: str | Sequence[str], *, n: int = 3, **options: Any) -> Dataset:
    """Have a language model localise the training rows, and write new ones, in other languages.

    The rows are silver, to be reviewed or given as `extra`. Nothing is sent without an address.

    Args:
        data: Anything that `train` takes. Options of `load_dataset` apply to it. Gold rows that
            are in a target language already set its style.
        to: A language, such as `de` or `pt-BR`, or a list of them.
        n: New rows beside each localised one. A rare intent gets more."""
    check_integer("n", n, 0, MAX_NEW)
    tags: Any = to if isinstance(to, list | tuple) else [to]
    languages = list(map(Language, tags))
    if not languages or len({language.code for language in languages}) < len(languages):
        raise UsageError("Name each language once in to=. Rows record no region or script.")
    channel = Channel.taken_from(options)
    source = Source(dataset=data, **options)
    ready = gold_rows(source)
    train = ready.splits["train"]
    gold = list(filter(is_gold, train))
    sources = _sources(gold, languages)
    lists = _lists_of(ready.bot, sources[0]["language"])
    pairs = [
        (
            Translator(channel, language, sources, _rows_in(language.code, gold), lists, n),
            ListTranslator(channel, language, lists),
        )
        for language in languages
    ]
    # In one go, so that one batch file holds every language.
    answers = iter(
        channel.ask(
            [request for pair in pairs for part in pair for request in part.requests],
            holding=f"{len(sources):,} training rows" + " and the value lists" * any(lists[1:]),
            restricted=RESTRICTED & corpora_in(row["corpus"] for row in gold),
            cache=reply_cache(source),
        )
    )
    whole, lookups = Harvest(), []
    for of_rows, of_lists in pairs:
        whole.add(of_rows.harvest(list(islice(answers, len(of_rows.requests))), train))
        lookups.append(of_lists.lookups(list(islice(answers, len(of_lists.requests)))))
    drop_scored_copies(whole, gold, ready.scored)
    channel.report("The language model localised and wrote", whole)
    rows = dataset_of(whole.rows)
    rows = rows.add_column(SOURCE_TEXT, [row.get(SOURCE_TEXT, "") for row in whole.rows])
    return attach(rows, bot=_translated_bot(ready.bot, languages, lookups))


translate.__doc__ = f"{translate.__doc__}{ARGUMENTS}"


def _rows_in(language: str, rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if row["language"] == language]


def _sources(gold: Sequence[Row], targets: Sequence[Language]) -> list[Row]:
    """The rows of the commonest language."""
    if not gold:
        raise DataError("There are no gold training rows to translate.")
    counts = Counter(row["language"] for row in gold)
    commonest = max(sorted(counts), key=counts.__getitem__)
    if commonest in (language.code for language in targets):
        raise UsageError(
            f"Most rows are marked as {commonest!r} already. Their own language is given by "
            "language=, and the new one by to=."
        )
    return _rows_in(commonest, gold)


def _lists_of(bot: Bot, language: str) -> Lookups:
    own = [each for each in bot.lookups if {language, UNKNOWN_LANGUAGE} & {*each.languages}]
    return Lookups([language], Bot(lookups=own).tables, Bot(lookups=own).synonyms)


def _translated_bot(bot: Bot, languages: Sequence[Language], lookups: Sequence[Lookups]) -> Bot:
    """Its layout has the lists and locales for the writers, and no text of the source files."""
    lists = {
        language.code: {"lookup": own.tables, "synonym": own.synonyms, "regex": bot.regexes}
        for language, own in zip(languages, lookups, strict=True)
    }
    locales = {language.code: language.tag.lower() for language in languages if "-" in language.tag}
    # Dialogflow's own entities exist in every agent. The others are made anew.
    types = bot.layout.get("dialogflow_types", {})
    built_in = {label: name for label, name in types.items() if name.startswith("@sys.")}
    return replace(
        bot,
        lookups=[own for own in lookups if own.tables or own.synonyms],
        layout={"translated_lists": lists, "bot_locales": locales, "dialogflow_types": built_in},
    )

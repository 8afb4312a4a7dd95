"""Rows as the Trainer consumes them."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from random import Random
from typing import Any

from ..core.files import collector_paused
from ..core.rows import Role, Row, family_of, is_gold, role_of
from ..core.schema import is_off_topic
from ..core.utterance import Utterance
from ..data.source import Source
from ..data.tables import BATCH_SIZE
from ..inference.encoding import TextEncoder
from ..model.modeling import IGNORED
from ..operations import Auto
from .attributes import word_tag_ids
from .encoders import fine_tunes
from .mixing import counts_as_silver, silver_turns
from .recipe import MixSettings, Recipe

Example = dict[str, Any]

# However many variants a row has, the row itself gets about a quarter of the turns.
_VARIANTS_PER_ORIGINAL = 3
# So many cost little, whether or not a run shows them.
_CHEAP_VARIANTS = 30_000


def sparing_source(recipe: Recipe, rows: list[Row]) -> Source:
    """The recipe's source, whose `auto` makes no more variants of many rows than the run shows."""
    settings, gold = recipe.schedule, max(1, sum(map(is_gold, rows)))
    if not settings.balance_variants:
        return recipe.source
    if (steps := recipe.trainer.get("max_steps", -1)) > 0:
        epochs = steps * settings.total_batch_size / gold
    else:
        fewest = settings.min_steps * settings.total_batch_size / gold
        epochs = max(recipe.trainer["num_train_epochs"], fewest) * fine_tunes(recipe, rows)
    shown = math.ceil(epochs * _VARIANTS_PER_ORIGINAL / (_VARIANTS_PER_ORIGINAL + 1))
    n = min(Auto.n, max(1, shown, _CHEAP_VARIANTS // gold))
    operations = [
        replace(each, n=n) if isinstance(each, Auto) and each.n == Auto.n else each
        for each in recipe.source.augmentation
    ]
    return recipe.source.changed(augmentation=operations)


class TrainingSet(list[Example]):
    """An epoch shows each gold family once and the next few silver ones, each by one member.

    When balanced, a family is a row with its variants; otherwise each row is its own. The order is
    fixed here and every batch is full, so a step's rows do not depend on the processes.
    """

    @collector_paused()
    def __init__(
        self,
        rows: list[Row],
        encoder: TextEncoder,
        balance: bool,
        batch_size: int,
        seed: int,
        mix: MixSettings | None = None,
    ) -> None:
        gold: dict[object, list[Example]] = {}
        silver: dict[object, list[Example]] = {}
        families = list(map(family_of, rows))
        sizes = Counter(families)
        labelled = zip(rows, _labelled(rows, encoder), counts_as_silver(rows), strict=True)
        for position, (row, windows, is_silver) in enumerate(labelled):
            family, turns = families[position] if balance else position, 1
            if balance and role_of(row) is not Role.VARIANT:
                turns = max(1, (sizes[families[position]] - 1) // _VARIANTS_PER_ORIGINAL)
            for number, example in enumerate(windows):
                members = (silver if is_silver else gold).setdefault((family, number), [])
                members += [example] * turns
        self.families, self.seed = list(gold.values()), seed
        self.silver = Random(seed).sample(list(silver.values()), len(silver))
        for members in self.families + self.silver:
            Random(f"{seed} {members[0]['input_ids']}").shuffle(members)
        self.silver_turns = silver_turns(mix or MixSettings(), len(gold), len(silver))
        self.length = math.ceil((len(gold) + self.silver_turns) / batch_size) * batch_size
        self.set_epoch(0)

    def set_epoch(self, epoch: int) -> None:
        """accelerate's data loader calls this before each epoch."""
        # Each family with the number of its earlier visits, which picks the member to show.
        visits = [(family, epoch) for family in self.families]
        for turn in range(epoch * self.silver_turns, (epoch + 1) * self.silver_turns):
            earlier, number = divmod(turn, len(self.silver))
            visits.append((self.silver[number], earlier))
        visits = Random(f"{self.seed} {epoch}").sample(visits, len(visits))
        self.clear()
        for position in range(self.length):
            # The last batch is filled by starting on a second lap.
            lap, number = divmod(position, len(visits))
            members, earlier = visits[number]
            self.append(members[(earlier + lap) % len(members)])

    @property
    def token_ids(self) -> set[int]:
        examples = (example for family in self.families + self.silver for example in family)
        return {id for example in examples for id in example["input_ids"]}


def _labelled(rows: list[Row], encoder: TextEncoder) -> Iterator[list[Example]]:
    """For each row, an example for each of its windows, with a word's tag on its first piece."""
    intent_ids = {name: number for number, name in enumerate(encoder.config.intent_labels)}
    texts = [row["text"] for row in rows]
    # A batch at a time, since an encoded text takes several times the memory of its examples.
    batches = (texts[at : at + BATCH_SIZE] for at in range(0, len(texts), BATCH_SIZE))
    for row, encoded in zip(rows, chain.from_iterable(map(encoder, batches)), strict=True):
        tags = iter(word_tag_ids(Utterance.from_row(row), encoded.words, encoder.config))
        # Nobody marks the dates and places of a near miss, and they are not to be learnt as "O".
        is_unmarked = role_of(row) is Role.SILVER and is_off_topic(row["intent"])
        examples = []
        for window in encoded.windows:
            labels = [IGNORED] * len(window.input_ids)
            for start in () if is_unmarked else window.word_starts:
                labels[start] = next(tags)
            intent = intent_ids.get(row["intent"], IGNORED)
            examples.append(
                {"input_ids": window.input_ids, "slot_labels": labels, "intent_labels": intent}
            )
        yield examples

from dataclasses import dataclass

import pytest
from support import marked, rows_of, variants

import nluaug_hf as nlu
from nluaug_hf.operations import resolve

ROWS = rows_of("a [Roma](city)", "da [Bari](city)")


class Shouting(nlu.SlotSub):
    def candidates(self, utterance, prepared, rng):
        for variant in super().candidates(utterance, prepared, rng):
            yield variant.respelt([token.upper() for token in variant.tokens])


@dataclass(frozen=True)
class CountingWords(nlu.Operation):
    mark: str = "#"

    def prepare(self, gold, lookups):
        return sum(len(utterance.tokens) for utterance in gold)

    def batch_candidates(self, utterances, prepared, rngs):
        first = f"{self.mark}{prepared}/{len(utterances)}"
        return [[each.respelt([first, *each.tokens[1:]])] for each in utterances]


def test_a_subclass_never_gets_its_parents_cached_rows():
    assert marked(variants(nlu.augment(ROWS, nlu.SlotSub())))[0] == "a [Bari](city)"
    made = variants(nlu.augment(ROWS, Shouting()))
    assert (marked(made)[0], made[0]["augmentation"]) == ("A [BARI](city)", "shouting")


@pytest.mark.parametrize("num_proc", [None, 2])
def test_preparation_and_batches_by_name(num_proc):
    more = nlu.augment(ROWS, {"name": "counting_words", "mark": "n"}, num_proc=num_proc)
    assert variants(more)[0]["text"] == f"n4/{1 if num_proc else 2} Roma"


@pytest.mark.parametrize(("key", "runs"), [(None, 2), ("v1", 1)])
def test_it_is_cached_only_under_a_key_of_its_own(key, runs, tmp_path):
    calls = []

    class Watched(nlu.Repeat):
        def prepare(self, gold, lookups):
            calls.append(1)

        def cache_key(self):
            return key or super().cache_key()

    for _ in range(2):
        nlu.augment(ROWS, Watched(), cache_dir=tmp_path)
    assert len(calls) == runs


def test_a_general_n_serves_only_the_operations_that_set_none():
    given = ["auto", {"name": "rotate", "n": 1}, {"crop": None}, nlu.SlotSub(n=2)]
    assert [operation.n for operation in resolve(given, n=7)] == [7, 1, 7, 2]

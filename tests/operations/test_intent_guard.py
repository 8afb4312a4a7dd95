"""No variant may belong to another intent."""

import pytest
from support import marked, rows_of, variants

import nluaug_hf as nlu
from nluaug_hf.core.rows import wording

LISTED = {"p": ["Loan", "save", "pay"]}


def products(rows, operation):
    made = variants(nlu.augment(rows, operation(n=100, values=LISTED)))
    words = {(row["intent"], token.lower()) for row in made for token in row["tokens"]}
    return {(intent, word) for intent, word in words if word in ("pay", "save", "loan")}


@pytest.mark.parametrize("operation", [nlu.SlotSub, nlu.Auto])
@pytest.mark.parametrize(
    "rows",
    [
        [("what is [Pay](p)", "a"), ("what is [Save](p)", "b"), ("explain [Pay](p) now", "a")],
        [("what is [Pay](p)", "about_pay"), ("explain [Save](p)", "AboutSave")],
        [(f"{word} [{name}](p)", name[0]) for name, words in (("Pay", "uvw"), ("Save", "xyz")) for word in words],
    ],
    ids=["one wording", "the intents' names", "one value each"],
)  # fmt: skip
def test_a_value_that_tells_intents_apart_stays(operation, rows):
    own = {(intent, "pay" if "Pay" in text else "save") for text, intent in rows}
    assert {word for _, word in products(rows_of(*rows), operation)} <= {"pay", "save"}
    assert products(rows_of(*rows), operation) <= own


def test_other_slots_and_intents_are_still_varied():
    rows = rows_of(
        ("what is [Pay](p)", "a"), ("what is [Save](p)", "b"), ("open [Pay](p) in [Rome](city)", "c"),
        ("is [Pay](p) in [Oslo](city)", "a"),
    )  # fmt: skip
    assert set(marked(variants(nlu.augment(rows)))) == {
        "open [Save](p) in [Rome](city)",
        "open [Pay](p) in [Oslo](city)",
        "is [Pay](p) in [Rome](city)",
    }


def test_a_long_list_does_not_hide_the_few_values_that_an_intent_may_take():
    rows = rows_of(("what is [Pay](p)", "a"), ("what is [Save](p)", "b"), ("open [Send](p)", "a"))
    made = variants(nlu.augment(rows, nlu.SlotSub(values={"p": range(50_000)})))
    assert set(marked(made)) == {"what is [Send](p)", "open [Pay](p)"}


class Polite(nlu.Operation):
    def candidates(self, utterance, prepared, rng):
        yield utterance.respelt(["Stop", *utterance.tokens[1:]])


@pytest.mark.parametrize("operation", [nlu.SlotSub, nlu.Auto, Polite])
def test_no_operation_spells_a_row_of_another_intent(operation):
    rows = rows_of(
        ("[play](verb) music", "play"), ("[stop](verb) it", "play"), ("stop music!", "stop")
    )
    for keep_conflicts in (False, True):
        made = variants(nlu.augment(rows, operation(n=200, keep_conflicts=keep_conflicts)), "it0")
        assert ("stopmusic" in map(wording, made)) == keep_conflicts


def test_the_papers_method_swaps_any_value():
    rows = rows_of(("what is [Pay](p)", "a"), ("what is [Save](p)", "b"))
    assert len(variants(nlu.augment(rows, nlu.SlotSub(keep_conflicts=True)))) == 2


@pytest.mark.parametrize("first_hour, is_varied", [(1, True), (11, False)])
def test_one_mislabelled_row_does_not_switch_off_listed_values(first_hour, is_varied):
    rows = rows_of(
        *((f"wake me at [{hour}](time)", "set") for hour in range(1, 9)),
        *((f"cancel [{hour}](time)", "cancel") for hour in range(first_hour, first_hour + 8)),
        ("alarm at [9](time)", "set"),
        ("alarm at [10](time)", "cancel"),
    )
    made = nlu.augment(rows, nlu.SlotSub(n=100, values={"time": ["noon"]}))
    assert ("wake me at noon" in made["text"][:]) == is_varied

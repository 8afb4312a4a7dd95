import pytest
from datasets import concatenate_datasets
from hypothesis import given, settings
from hypothesis import strategies as st
from support import marked, rows_of, values, variants

import nluaug_hf as nlu
from nluaug_hf.core.tags import spans_of, tags_of
from nluaug_hf.operations import OPERATIONS, as_dicts, resolve


def test_tags_stay_aligned_with_values_of_other_lengths():
    rows = rows_of("da [Roma](from) a [Reggio Emilia](to)", "da [La Spezia](from) a [Bari](to)")
    assert set(marked(variants(nlu.augment(rows), "it0"))) == {
        "da [La Spezia](from) a [Reggio Emilia](to)",
        "da [Roma](from) a [Bari](to)",
    }


def test_adjacent_slots_and_orphan_tags_stay_apart():
    rows = rows_of("[a](x) [b](x)", "vai c").to_list()
    rows[1]["slots"] = ["O", "I-x"]
    made = variants(nlu.augment(rows_of("a").from_list(rows), nlu.SlotSub(n=50)), "it0")
    assert len(made) == 2
    assert all(row["slots"] == ["B-x", "B-x"] for row in made)


def test_it_returns_what_exists_and_says_where_it_fell_short(caplog):
    rows = rows_of(*(f"a [c{n}](city)" for n in range(35)), "[solo](other)", "ciao")
    more = nlu.augment(rows, nlu.SlotSub(n=50))
    assert len(variants(more, "it0")) == 34
    summary = nlu.summary(more)
    assert (summary.originals, summary.variants) == (37, 35 * 34)
    assert summary.unvaried_ids == ["it35", "it36"]
    assert "35 rows got fewer than 50, 2 got none" in caplog.text
    assert "could not be varied, such as 'solo', 'ciao'" in caplog.text


def test_large_pools_are_never_multiplied_out():
    rows = rows_of(*(f"[a{n}](x) [b{n}](y) [c{n}](z)" for n in range(2000)))
    assert len(nlu.augment(rows)) == 6 * 2000


def test_values_stay_within_their_language():
    italian = rows_of("a [Roma](city)", "a [Bari](city)")
    both = concatenate_datasets([italian, rows_of("en [Lima](city)", language="es")])
    assert marked(variants(nlu.augment(both))) == ["a [Bari](city)", "a [Roma](city)"]


def test_spacing_is_kept_and_numbers_never_fuse():
    rows = rows_of("ปลุกตี[ห้า](time)30", "ปลุก [5:15](time)", language="th")
    assert [row["text"] for row in variants(nlu.augment(rows))] == ["ปลุกตี5:15 30", "ปลุก ห้า"]


def test_a_restricted_value_makes_its_variant_restricted():
    licensed = rows_of("[Adana](city)", language="tr", corpus="atis-tr")
    mine = rows_of("x", "git [Van](city)", language="tr").select([1])
    (variant,) = variants(nlu.augment(concatenate_datasets([licensed, mine])), "tr1")
    assert variant["corpus"] == "mine + atis-tr"


def test_repeat_makes_plain_copies(demo):
    source, *copies = nlu.augment(demo["train"].select([0]), nlu.Repeat(n=3))
    provenance = {"id": source["id"], "augmentation": "original"}
    assert [copy | provenance for copy in copies] == [source] * 3


def test_repeat_can_match_slot_sub_row_for_row(demo):
    copies, substituted = (
        nlu.augment(demo["train"], operation)["source_id"][:]
        for operation in (nlu.Repeat(n=20, like_slot_sub=True), nlu.SlotSub(n=20))
    )
    assert copies == substituted and len(copies) < 21 * len(demo["train"])


def is_elsewhere(value, row, start):
    others = (span for span in spans_of(tuple(row["slots"])) if span.start != start)
    return any(tuple(row["tokens"][span.start : span.end]) == value for span in others)


words = st.lists(st.sampled_from("bcdf"), min_size=1, max_size=2).map(" ".join)
pieces = st.one_of(words, st.builds("[{}]({})".format, words, st.sampled_from("xy")))
texts = st.lists(pieces, min_size=1, max_size=4).map(" ".join)


@settings(max_examples=40)
@given(st.lists(texts, min_size=1, max_size=6), st.integers(1, 8), st.integers(0, 9))
def test_invariants(lines, n, seed):
    rows = rows_of(*lines)
    pool = {value for row in rows for value in values(row)}
    more = nlu.augment(rows, nlu.SlotSub(n=n), seed=seed).to_list()
    assert [row for row in more if row["augmentation"] == "original"] == rows.to_list()
    assert len({row["id"] for row in more}) == len(more)
    for source in rows:
        tokens = source["tokens"]
        possible = {
            (*tokens[:start], *value, *tokens[end:])
            for start, end, label in spans_of(tuple(source["slots"]))
            for kind, value in pool
            if kind == label and not is_elsewhere(value, source, start)
        } - {tuple(tokens)}
        made = variants(more, source["id"])
        assert len({tuple(row["tokens"]) for row in made} & possible) == len(made)
        assert len(made) == min(n, len(possible))
        for row in made:
            assert row["slots"] == tags_of(spans_of(tuple(row["slots"])), len(row["tokens"]))
            assert row["text"] == " ".join(row["tokens"])
            changed = [(a, b) for a, b in zip(values(source), values(row), strict=True) if a != b]
            assert len(changed) == 1
            assert changed[0][0][0] == changed[0][1][0] and changed[0][1] in pool


@pytest.mark.parametrize("name", OPERATIONS)
def test_every_operation_makes_valid_rows_with_the_intent_kept(name, demo):
    assert resolve(as_dicts(resolve(name))) == resolve(name)
    sources = {row["id"]: row for row in demo["train"]}
    known = {value for row in sources.values() for value in values(row)}
    made = variants(nlu.augment(demo["train"], name))
    assert len(made) > 100
    for row in made:
        assert row["intent"] == sources[row["source_id"]]["intent"]
        assert set(values(row)) <= known or name == "auto"
        assert "".join(row["tokens"]) == row["text"].replace(" ", "")
        assert (row["heads"] is None) == (name != "repeat")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("slotsub", "Did you mean 'slot_sub'"),
        ({"name": "slot_sub", "count": 2}, "Unknown slot_sub option 'count'"),
        ({"name": "rotate", "n": -1}, "n must be a whole number"),
        ({"crop": {"relations": "obj"}}, "list of dependency relations"),
        (5, "not an augmentation"),
    ],
)
def test_a_wrong_augmentation_is_named(given, message):
    with pytest.raises(nlu.UsageError, match=message):
        resolve(given)

import unicodedata
from collections import Counter
from dataclasses import replace

import pytest
from datasets import Dataset, concatenate_datasets
from hypothesis import given, settings
from hypothesis import strategies as st
from support import marked, rows_of, run_rows, values, variants, write

import nluaug_hf as nlu
from nluaug_hf.core.tags import spans_of, tags_of

MANY = nlu.Auto(n=200, habits=False)


def test_it_splices_swaps_and_misspells():
    rows = rows_of("meteo a [Roma](city) oggi", "piove su [Bari](city) domani")
    made = marked(variants(nlu.augment(rows, MANY), "it0"))
    assert {
        "meteo a [Roma](city) domani",
        "piove su [Roma](city) oggi",
        "meteo a [Bari](city) oggi",
    } <= set(made)
    assert any(not text.startswith(("meteo ", "piove ")) for text in made)
    assert len(set(made)) == len(made)


def test_nothing_is_borrowed_from_another_intent_or_language_but_listed_values_go_anywhere():
    italian = rows_of(("[alza](verb) il volume", "up"), ("ora [abbassa](verb) tutto", "down"))
    rows = concatenate_datasets([italian, rows_of(("ya [sube](verb)", "up"), language="es")])
    made = variants(nlu.augment(rows, replace(MANY, values={"verb": ["regola"]})), "it0")
    words = {token for row in made for token in row["tokens"]}
    assert "regola" in words and words.isdisjoint(["abbassa", "ora", "tutto", "ya", "sube"])


def test_a_splice_keeps_the_request_and_never_doubles_a_slot_or_a_place():
    rows = rows_of(
        "[domani](date) che tempo fa",
        "dimmi il meteo [oggi](date)",
        "da [Pi](from) a [Bo](to)",
        "da [Bo](from) a [Pi](to)",
        "a [Ve](to) da [To](from)",
    )
    for row in variants(nlu.augment(rows, MANY)):
        labels, names = zip(*values(row), strict=True)
        assert "O" in row["slots"] and len(set(labels)) == len(set(names)) == len(labels)


def test_suffixes_still_agree():
    texts = ["[Ankara](x)'ya git", "hemen [İzmir](x)'e uçalım", "[Muş](x)'tan dön"]
    made = variants(nlu.augment(rows_of(*texts, language="tr"), MANY))
    found = {word for row in made for word in row["text"].split() if "'" in word}
    assert found == {"Ankara'ya", "Ankara'dan", "İzmir'e", "İzmir'den", "Muş'a", "Muş'tan"}


def test_a_typo_spares_numbers_and_negations_and_makes_no_known_word():
    rows = rows_of(("non alza 1234", "up"), ("alz ala aza", "other"))
    made = variants(nlu.augment(rows, MANY), "it0")
    assert len(made) > 5
    for first, word, number in (row["tokens"] for row in made):
        assert (first, word[0], number) == ("non", "a", "1234")
        assert word not in ("alza", "alz", "ala", "aza")


def test_a_vowel_sign_stays_on_its_letter():
    made = variants(nlu.augment(rows_of("सुनाइए कहानी", language="hi"), MANY))
    assert len(made) > 5
    for row in made:
        kinds = "".join(unicodedata.category(character)[0] for character in row["text"])
        assert "MM" not in kinds and "ZM" not in kinds


def test_a_restricted_phrasing_makes_its_variant_restricted():
    licensed = rows_of("[Van](city) seferleri", language="tr", corpus="atis-tr")
    mine = rows_of("x", "bana [Van](city) lazım", language="tr").select([1])
    made = variants(nlu.augment(concatenate_datasets([licensed, mine]), MANY), "tr1")
    assert {row["corpus"] for row in made if "seferleri" in row["text"]} == {"mine + atis-tr"}


def test_roles_and_other_columns_follow_their_words(tmp_path):
    text = (
        "text,intent\nper [due](n) verso [Bo](city:Bologna),go\nvai a [Pi](city) in [tre](n:3),go"
    )
    train = nlu.load_dataset(write(tmp_path / "bot.csv", text))["train"]
    train = train.add_column("initials", [[t[0] for t in tokens] for tokens in train["tokens"]])
    for row in variants(nlu.augment(train, MANY)):
        assert row["initials"] == [token[0] for token in row["tokens"]]
        synonyms = [entry["value"] for entry in row["slot_attributes"] or []]
        expected = [{"B": "Bologna", "t": "3"}.get(words[0][0]) for _, words in values(row)]
        assert synonyms == (expected if any(expected) else [])


def test_holding_out_removes_the_phrasings_that_a_row_lent():
    rows = rows_of(*(f"apri{c} a [v{c}](x) fine{c}" for c in "bcdfghklmn"))
    ready = run_rows(nlu.augment(rows, "auto"), 0.3)
    own = {token for row in ready["validation"] for token in row["tokens"]} - {"a"}
    assert own and len(ready["train"]) > 80
    assert own.isdisjoint(token for row in ready["train"] for token in row["tokens"])


def test_rows_need_only_tokens_and_tags_in_any_scheme():
    rows = Dataset.from_dict(
        {
            "tokens": [["fly", "to", "New", "York"], ["visit", "Rome", "soon"]],
            "slots": [["O", "O", "B-c", "E-c"], ["O", "S-c", "O"]],
        }
    )
    made = variants(nlu.augment(rows, MANY))
    assert {tuple(t for t in row["slots"] if t != "O") for row in made} == {
        ("B-c", "E-c"),
        ("S-c",),
    }


@pytest.mark.parametrize("suffix", ["yml", "csv", "conll"])
def test_variants_read_back_equal_where_a_typo_moves_a_word_break(suffix, tmp_path):
    rows = rows_of("พยากรณ์อากาศ[เชียงใหม่](city)พรุ่งนี้", "อุณหภูมิ[ภูเก็ต](city)เท่าไร", language="th")
    more = nlu.augment(rows, "auto")
    nlu.save(more, tmp_path / f"more.{suffix}")
    assert nlu.load_dataset(tmp_path / f"more.{suffix}")["train"].to_list() == more.to_list()


def test_rows_do_not_depend_on_processes_or_streaming(demo):
    train = demo["train"]
    expected = nlu.augment(train, nlu.Auto(n=2)).to_list()
    assert list(nlu.augment(train.to_iterable_dataset(), nlu.Auto(n=2))) == expected
    listed = nlu.Auto(n=2, values={"city": ["Matera"]})
    assert nlu.augment(train, listed, num_proc=2).to_list() == list(
        nlu.augment(train.to_iterable_dataset(), listed)
    )


outside = st.sampled_from(["oltre", "ora", "o", "?"])
slots = st.sampled_from(["[xeno](x)", "[xilo xu](x)", "[yoga](y)", "[yeti yo](y)"])
texts = st.lists(outside | slots, min_size=1, max_size=5).map(" ".join)


@settings(max_examples=30)
@given(st.lists(texts, min_size=1, max_size=5), st.integers(0, 9))
def test_every_word_keeps_its_label(lines, seed):
    more = nlu.augment(rows_of(*lines), nlu.Auto(n=8, habits=False), seed=seed).to_list()
    assert max(Counter(row["source_id"] for row in more).values()) <= 9
    for row in more:
        assert row["slots"] == tags_of(spans_of(tuple(row["slots"])), len(row["tokens"]))
        assert row["text"] == " ".join(row["tokens"])
        for token, tag in zip(row["tokens"], row["slots"], strict=True):
            assert tag[2:] == token[0].strip("o?")


def test_what_the_rows_say_often_is_changed_least():
    cities = [f"citta{a}{b}" for a in "bcdfg" for b in "aeiou"]
    rows = rows_of(
        *(f"[{('sole', 'neve')[n % 2]}](sky) verso [{city}](city)" for n, city in enumerate(cities))
    )
    made = [row["tokens"] for row in variants(nlu.augment(rows, nlu.Auto(n=20, habits=False)))]
    assert sum(tokens[1] != "verso" for tokens in made) < 0.05 * len(made)
    assert sum(tokens[2] not in cities for tokens in made) > 0.1 * len(made)


def test_a_slot_whose_values_all_repeat_is_swapped_only_once_values_are_listed():
    rows = rows_of(*["[12](n)"] * 2, *["[34](n)"] * 2)
    assert not variants(nlu.augment(rows, MANY))
    made = variants(nlu.augment(rows, nlu.Auto(values={"n": ["56"]})), "it0")
    assert {row["text"] for row in made} == {"34", "56"}


def test_a_negation_gets_no_typo_in_rows_without_a_language():
    rows = rows_of("do not book it", "never call mum", "non voglio questo", language="und")
    made = variants(nlu.augment(rows, nlu.Auto(n=50)))
    assert made and all({"not", "never", "non"} & set(row["tokens"]) for row in made)

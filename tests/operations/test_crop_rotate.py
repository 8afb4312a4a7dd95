from collections import Counter

import pytest
from datasets import Dataset
from hypothesis import given, settings
from hypothesis import strategies as st
from support import REAL, needs_real_data, rows_of, values, variants

import nluaug_hf as nlu
from nluaug_hf.core.tags import Span, tags_of


def tree(text, heads, deprels, language="es", intent="ask"):
    (row,) = rows_of(text, language=language, intent=intent)
    return row | {"id": text, "source_id": text, "heads": heads, "deprels": deprels.split()}


def made(operation, *rows):
    return {row["text"] for row in variants(nlu.augment(Dataset.from_list(list(rows)), operation))}


ALARM = tree("no pongas la alarma a las [7:30](time).", [2, 0, 4, 2, 7, 7, 2, 7, 7, 2],
             "advmod root det obj case det obl:tmod punct flat punct")  # fmt: skip


def test_crop_keeps_the_root_one_fragment_and_the_negation():
    assert made("crop", ALARM) == {"no pongas la alarma.", "no pongas a las 7:30."}


def test_rotate_keeps_the_negation_with_its_verb_and_the_full_stop_last():
    assert made(nlu.Rotate(n=10), ALARM) == {
        "no pongas a las 7:30 la alarma.",
        "la alarma no pongas a las 7:30.",
        "la alarma a las 7:30 no pongas.",
        "a las 7:30 no pongas la alarma.",
        "a las 7:30 la alarma no pongas.",
    }


def test_the_relations_are_configurable():
    assert made(nlu.Rotate(relations=["obl"]), ALARM) == {"a las 7:30 no pongas la alarma."}


@pytest.mark.parametrize(
    ("row", "kept"),
    [
        (tree("pongas no alarma hoy", [0, 3, 1, 1], "root advmod obj obl"), "no"),
        (tree("puedes poner alarma hoy", [2, 0, 2, 2], "aux root obj obl"), "puedes"),
        (tree("yarın ankarada yağacak mı", [3, 3, 0, 3], "obl obl root discourse", "tr"), "mı"),
        (tree("วันนี้ฝนตกไหม", [4, 1, 4, 0, 4], "obl det nsubj root advmod", "th"), "ไหม"),
        (tree("älä aseta herätystä huomenna", [2, 0, 2, 2], "advmod root obj obl", "fi"), "älä"),
    ],
)
def test_crop_never_drops_what_turns_the_meaning(row, kept):
    crops = made("crop", row)
    assert crops and all(kept in text for text in crops)


def test_fragments_that_share_a_slot_move_together():
    row = tree("pon [alarma mañana](x) aquí", [0, 1, 1, 1], "root obj obl obl")
    rotations = made(nlu.Rotate(n=20), row)
    assert len(rotations) == 5 and all("alarma mañana" in text for text in rotations)


def test_written_words_and_clitics_stay_whole():
    turkish = tree("[Ankara](city)'ya git", [4, 4, 4, 0], "obl obj obl root", "tr")
    assert made("rotate", turkish) == {"git Ankara'ya"}
    assert made(
        "rotate", tree("¿me despiertas hoy?", [3, 3, 0, 3, 4], "punct iobj root obl punct")
    ) == {"¿hoy me despiertas?"}


def test_questions_stay_questions():
    row = tree("qué tiempo hace hoy", [2, 3, 0, 3], "det obj root obl")
    assert made("rotate", row) == {"hoy qué tiempo hace"}
    assert made("crop", row) == {"qué tiempo hace"}
    thai = tree("มีฝนหรือไม่", [0, 1, 2, 2], "root obj cc conj", "th")
    assert made("rotate", thai) == {"ฝนมีหรือไม่"}


def test_crops_keep_more_than_a_pronoun_and_no_article_is_stranded():
    assert made("crop", tree("bana raporu ver", [3, 3, 0], "obl obj root", "tr")) == {"raporu ver"}
    row = tree("oggi apri l' evento", [2, 0, 2, 2, 2], "obl root obj punct obl", "it")
    assert all("l' evento" in text for text in made(nlu.Rotate(n=9), row))


def test_crop_keeps_a_verb_that_the_parser_hung_on_the_root():
    row = tree("cancela poner alarma hoy gracias", [2, 0, 2, 2, 2], "advcl root obj obl discourse")
    assert made("crop", row) == {"cancela poner alarma", "cancela poner hoy"}


def test_thai_gets_no_spaces():
    row = tree("ฝนตกวันนี้", [2, 0, 2, 3], "nsubj root obl det", "th")
    assert all(" " not in text for text in made("rotate", row))


def test_a_crop_that_is_another_intents_row_is_dropped():
    rows = (
        tree("pon música hoy", [0, 1, 1], "root obj obl", intent="schedule"),
        tree("Pon música!", [0, 1, 1], "root obj punct", intent="play"),
    )
    assert made("crop", *rows) == {"pon hoy"}
    assert made(nlu.Crop(keep_conflicts=True), *rows) == {"pon hoy", "pon música"}


@pytest.mark.parametrize(
    ("row", "rotations", "crops"),
    [
        (tree("v " + " ".join("abcdefghijkl"), [0] + [1] * 12, "root" + " obl" * 12), 3, 3),
        (tree("v a b c d e", [0, 1, 1, 2, 3, 1], "root obj obl amod amod obl"), 3, 2),
        (tree("v a b w c", [0, 1, 1, 0, 4], "root obj obl root obj"), 3, 2),
        (tree("tiempo en Lima", [0, 3, 1], "root case nmod"), 0, 0),
        (tree("hola", [0], "root"), 0, 0),
        (tree("?", [0], "root"), 0, 0),
    ],
    ids=["twelve fragments", "crossing arcs", "two roots", "verbless", "one word", "one mark"],
)
def test_odd_trees(row, rotations, crops):
    assert (len(made("rotate", row)), len(made("crop", row))) == (rotations, crops)


def test_combine_is_the_union(demo):
    def texts(augmentation):
        rows = variants(nlu.augment(demo["train"], augmentation, seed=4))
        return {(row["source_id"], row["text"], row["augmentation"]) for row in rows}

    assert texts("combine") == texts("slot_sub") | texts("rotate")


RELATIONS = ["nsubj", "obj", "obl", "obl:tmod", "iobj", "aux", "advmod", "case", "conj", "punct"]


@st.composite
def random_rows(draw):
    rng = draw(st.randoms(use_true_random=True))
    rows = []
    for number in range(40):
        size = rng.randint(1, 10)
        order = rng.sample(range(size), size)
        heads, deprels = [0] * size, ["root"] * size
        for rank, word in enumerate(order[1:], start=1):
            heads[word] = rng.choice([order[0], order[0], *order[:rank]]) + 1
            deprels[word] = rng.choice(RELATIONS)
        tokens = [f"w{position}" for position in range(size)]
        if rng.random() < 0.3:
            tokens[rng.randrange(size)] = "no"
        if rng.random() < 0.5:
            tokens, heads, deprels = (
                [*tokens, "?"],
                [*heads, rng.randint(1, size)],
                [*deprels, "punct"],
            )
        edges = sorted(rng.choices(range(len(tokens) + 1), k=4))
        spans = [
            Span(*pair, rng.choice("xy")) for pair in (edges[:2], edges[2:]) if len(set(pair)) > 1
        ]
        tags = tags_of(spans, len(tokens))
        rows.append(
            {"id": str(number), "tokens": tokens, "slots": tags, "heads": heads, "deprels": deprels}
        )
    return rows


@settings(max_examples=40)
@given(random_rows())
def test_guarantees_on_random_trees_and_slots(rows):
    more = nlu.augment(Dataset.from_list(rows), ["crop", "rotate"], language="es").to_list()
    for source in rows:
        tokens, heads = source["tokens"], source["heads"]
        root = heads.index(0)
        family = variants(more, source["id"])
        assert len({tuple(row["tokens"]) for row in [source, *family]}) == len(family) + 1
        assert max(Counter(row["augmentation"] for row in family).values(), default=0) <= 3
        for row in family:
            order = [tokens.index(token) for token in row["tokens"]]
            assert row["heads"] is None and row["deprels"] is None
            assert row["slots"] == [source["slots"][position] for position in order]
            assert set(values(row)) <= set(values(source))
            assert tokens[-1] != "?" or row["tokens"][-1] == "?"
            if row["augmentation"] == "crop":
                protected = [
                    at
                    for at, name in enumerate(source["deprels"])
                    if name == "aux" or tokens[at] == "no"
                ]
                assert order == sorted(order) and {root, *protected} <= set(order)
                continue
            assert sorted(order) == list(range(len(tokens)))
            for word, deprel in enumerate(source["deprels"]):
                if heads[word] == root + 1 and deprel in ("aux", "advmod", "case", "conj", "punct"):
                    assert (word < root) == (order.index(word) < order.index(root))


@needs_real_data
def test_rotate_reaches_most_of_turkish_atis():
    from nluaug_hf.parsing.treebank import read_treebank

    trees = read_treebank(REAL / "ud/UD_Turkish-Atis/tr_atis-ud-dev.conllu")
    fields = {"tokens": "text", "heads": "head", "deprels": "deprel"}
    rows = [
        {"slots": ["O"] * len(words)}
        | {k: [getattr(w, v) for w in words] for k, v in fields.items()}
        for words in trees
    ]
    summary = nlu.summary(nlu.augment(Dataset.from_list(rows), "rotate", language="tr"))
    assert summary.unvaried <= 0.25 * summary.originals

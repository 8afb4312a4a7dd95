import pytest
from support import REAL, marked, needs_real_data, write

import nluaug_hf as nlu

EXPECTED = ["ferry to [Porto Torres](port)", "from [Olbia](port)"]
WORDS = [
    [("ferry", "O"), ("to", "O"), ("Porto", "B-port"), ("Torres", "I-port")],
    [("from", "O"), ("Olbia", "B-port")],
]


def lines(form, above=""):
    return "\n".join(
        above + "".join(form.format(n=n, word=w, tag=t) + "\n" for n, (w, t) in enumerate(words, 1))
        for words in WORDS
    )


def load(tmp_path, text, name="a.conll", **options):
    return nlu.load_dataset(write(tmp_path / name, text), **options)["train"]


FORMS = {
    "tag_first.bio": lines("{tag}\t{word}"),
    "chunks.txt": "-DOCSTART- -X- -X- O\n\n" + lines("{word} NN B-NP {tag}"),
    "tag_in_the_middle.iob2": lines("{n}\t{word}\t{tag}\t-\t-", "# sent_id = 1\n"),
    "empty_second_tags.tsv": lines("{n}\t{word}\t{tag}\tO", "#\thttp://a.example\t[2009]\t\n"),
    "same_tags_twice.conll": lines("{word} {tag} {tag}"),
    "tab_for_a_blank_line.conll": lines("{word}\t{tag}").replace("\n\n", "\n\t\n"),
    "a_heading.conll": "token\ttag\n" + lines("{word}\t{tag}"),
    "joined.conll": lines("{word}\t{tag}", "\ufeff"),
    "eng.train": lines("{word} {tag}"),
    "named.conllu": lines("{n}\t{word}\t_\t_\t_\t_\t_\t_\t_\tLang=it|NER={tag}"),
    "bare.conllu": lines("{n}\t{word}\t_\t_\t_\t_\t_\t_\t_\t{tag}").replace("\tO\n", "\t_\n"),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_layout_gives_the_same_rows_alone_and_in_a_folder(name, tmp_path):
    rows = load(tmp_path, FORMS[name], name)
    assert (marked(rows), rows["intent"][:]) == (EXPECTED, [None, None])
    assert marked(nlu.load_dataset(tmp_path)["train"]) == EXPECTED


def test_a_second_column_of_slots_must_be_chosen(tmp_path):
    text = "1\tto\tO\tO\n\n" * 600 + "1\tOlbia\tB-company\tB-port\n2\tLine\tI-company\tO\n"
    with pytest.raises(nlu.DataError, match=r"a.conll:1201: several columns.*--columns slots=3"):
        load(tmp_path, text, skip_bad_rows=True)
    for number, expected in (("3", "[Olbia Line](company)"), ("4", "[Olbia](port) Line")):
        rows = load(tmp_path, text, columns={"slots": number})
        assert marked(rows)[-1] == expected and set(rows["intent"]) == {None}


def test_sentences_of_digits_are_not_numbered_lines(tmp_path):
    text = "1 CD B-count\n\nto IN O\nOlbia NNP B-port\n\n1 CD B-count\n2 CD B-count\n"
    assert marked(load(tmp_path, text)) == [
        "[1](count)",
        "to [Olbia](port)",
        "[1](count) [2](count)",
    ]


def test_hashtags_are_tokens_and_never_dropped(tmp_path):
    text = "# a note\n#ferry: -X- B-topic\n# SYM O\n#a=b -X- O\n"
    assert load(tmp_path, text)["tokens"][0] == ["#ferry:", "#", "#a=b"]
    for text in ("to\tO\n#ferry\nnow\tO\n", "#ferry\ttopic\nto\tO\n"):
        with pytest.raises(nlu.DataError, match=r"line \d"):
            load(tmp_path, text)


def test_an_intent_in_a_comment_by_another_name(tmp_path):
    rows = load(tmp_path, "# Label: go\nto O\n\n# class = x\n# intent = stop\nno O\n")
    assert rows["intent"][:] == ["go", "stop"]


def test_an_intent_column_with_no_numbers(tmp_path):
    rows = load(tmp_path, "to\tgo\tO\nOlbia\tgo\tB-port\n\ngood\tgreet\tO\nday\tgreet\tO\n")
    assert rows["intent"][:] == ["go", "greet"]


def test_empty_tokens_are_left_out_and_their_slots_close_up(tmp_path):
    cells = [("去", "O"), ("", "B-x"), ("Palau", "I-x"), ("", "I-x"), ("港口", "I-x"), ("", "B-y")]
    text = "".join(f"{n}\t{word}\tgo\t{tag}\n" for n, (word, tag) in enumerate(cells, 1))
    assert marked(load(tmp_path, f"# text: 去  Palau  港口\n{text}")) == ["去  [Palau  港口](x)"]


def test_a_tag_for_each_character(tmp_path):
    text = "去 O\n澎 B-port\n湖 M-port\n县 E-port\n  O\n5 O\n"
    assert marked(load(tmp_path, text, "train.char.bmes")) == ["去[澎湖县](port) 5"]


def test_conllu_has_its_tree_its_spacing_and_tags_by_name(tmp_path):
    words = [
        ("1", "vai", "0", "root", "_"),
        ("2-3", "al", "_", "_", "_"),
        ("2", "a", "4", "case", "_"),
        ("3", "il", "4", "det", "_"),
        ("3.1", "x", "_", "_", "_"),
        ("4", "porto", "1", "obl", "SpaceAfter=No|slot=B-place"),
        ("5", "!", "1", "punct", "_"),
    ]
    text = "".join("{}\t{}\t_\t_\t_\t_\t{}\t{}\t_\t{}\n".format(*word) for word in words)
    rows = load(tmp_path, f"# text = vai al porto!\n# intent = go\n{text}", "a.conllu")
    assert marked(rows) == ["vai a il [porto](place)!"]
    assert (rows[0]["intent"], rows[0]["heads"]) == ("go", [0, 4, 4, 1, 1])
    with pytest.raises(nlu.DataError, match=r"\(NE, slot\).*--columns slots=NE"):
        load(tmp_path, text.replace("slot=", "NE=B-LOC|slot="), "a.conllu")


@needs_real_data
def test_a_real_treebank_loads_with_its_trees():
    rows = nlu.load_dataset(REAL / "ud/UD_Italian-PUD/it_pud-ud-test.conllu")["test"]
    assert len(rows) == 1000 and all(heads.count(0) == 1 for heads in rows["heads"])

import pytest
from support import marked, values, write

import nluaug_hf as nlu

EXPECTED = [("vai a [Reggio Emilia](city)", "go"), ("no", "deny")]
CSV = "text,intent\nvai a [Reggio Emilia](city),go\nno,deny\n"
FORMS = {
    "link.csv": CSV,
    "colon.csv": CSV.replace("[Reggio Emilia](city)", "[city : Reggio Emilia]"),
    "excel.CSV": "\ufeffsep=;\r\nMy bot;;\r\n\r\n Intent ;Utterance;\r\n"
    'go;"vai a [Reggio Emilia](city) ";\r\n;;\r\ndeny;no\r\n',
    "tags.tsv": "tokens\ttags\tintent\nvai a Reggio Emilia\tO O B-city L-city\tgo\nno\tO\tdeny",
    "pandas.csv": ",tokens,slots,intent\n0,\"['vai', 'a', 'Reggio', 'Emilia']\",\"['O' 'O' 'B-city' 'E-city']\",go\n"
    "1,['no'],['O'],deny\n",
    "bot.jsonl": '{"text": "vai a [Reggio Emilia](city)", "intent": "go"}\n\n'
    '{"tokens": ["no"], "slots": ["O"], "intent": "deny"}',
    "amazon.jsonl": '{"annot_utt": "vai a [city : Reggio Emilia]", "intent": "go"}\n'
    '{"annot_utt": "no", "intent": "deny"}\n',
    "comments.conll": "# a title\n\n# intent: go\nvai O\na O\nReggio I-city\nEmilia I-city\n\n\n# intent = deny\nno\tO",
    "numbered.conll": "1\tvai\tgo\tNoLabel\n2\ta\tgo\tO\n3\tReggio\tgo\tB-city\n4\tEmilia\tgo\tI-city\n\n1\tno\tdeny\tO\n",
    "block.yml": "nlu:\n- intent: go\n  examples: |\n    - vai a [Reggio Emilia](city)\n\n"
    "- intent: deny\n  examples:\n  - no\n",
    "items.yaml": "nlu:\r\n- intent: go\r\n  examples:\r\n  - text: |\r\n"
    '      vai a [Reggio Emilia]{"entity": "city"}\r\n- intent: deny\r\n  examples: |\r\n    - no\r\n',
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_rows(name, tmp_path):
    rows = nlu.load_dataset(write(tmp_path / name, FORMS[name]), language="it-IT")["train"]
    assert list(zip(marked(rows), rows["intent"], strict=True)) == EXPECTED
    assert set(rows["language"]) == {"it"}


def test_seq_folders_with_blank_lines(tmp_path):
    write(tmp_path / "Dev/seq.in", "vai a Reggio Emilia \r\n\r\nno\r\n")
    write(tmp_path / "Dev/seq.out", "O O B-city I-city\n\nO\n\n\n")
    write(tmp_path / "Dev/label.txt", "go\ndeny")
    rows = nlu.load_dataset(tmp_path)["validation"]
    assert list(zip(marked(rows), rows["intent"], strict=True)) == EXPECTED


def test_split_names_follow_files_and_folders(tmp_path):
    for name in ("TrainData.csv", "latest.csv", "bot.valid.csv", "test/more.csv", ".hidden/x.csv"):
        write(tmp_path / name, CSV)
    data = nlu.load_dataset(tmp_path)
    assert data.num_rows == {"train": 4, "validation": 2, "test": 2}
    assert len({name for rows in data.values() for name in rows["id"]}) == 8


def test_own_column_names_and_unread_columns(tmp_path, caplog):
    path = write(tmp_path / "bot.csv", "frase,classe,note\nciao,greet,x\n")
    rows = nlu.load_dataset(path, columns={"text": "frase", "intent": "classe"})["train"]
    assert rows["intent"] == ["greet"]
    assert "no such column: note" in caplog.text


def test_plain_ner_and_a_hash_token(tmp_path):
    path = write(tmp_path / "ner.conll", "-DOCSTART- -X- O\n\n# SYM O\nRoma NNP B-LOC\n")
    (row,) = nlu.load_dataset(path)["train"]
    assert (row["tokens"], row["intent"]) == (["#", "Roma"], None)


def test_a_raw_tsv_keeps_its_quotes(tmp_path):
    path = write(tmp_path / "a.tsv", 'text\tintent\n"ciao" disse\ta\n"aperto\tb\nchiuso"\tc\n')
    assert nlu.load_dataset(path)["train"]["text"] == ['"ciao" disse', '"aperto', 'chiuso"']


def test_slot_edges_at_apostrophes_and_inside_words(tmp_path, caplog):
    path = write(tmp_path / "a.csv", "text,intent\n[Ankara](city)'ya git,go\n[Van](city)dan,go\n")
    rows = nlu.load_dataset(path)["train"]
    assert [values(row) for row in rows] == [[("city", ("Ankara",))], [("city", ("Van",))]]
    assert rows["text"] == ["Ankara'ya git", "Vandan"]
    assert "1 rows have a slot edge inside a word" in caplog.text


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "text,intent\nok,a\nciao, amico,a\n", "a.csv:3: more cells"),
        ("a.csv", "text,intent\nok,\n", "a.csv:2: the intent is empty"),
        ("a.csv", "text,intent\n,a\n", "a.csv:2: the utterance is empty"),
        ("a.csv", 'text,intent\n"open,a\nok,b\n', "a.csv:2: a quote"),
        ("a.csv", "ciao,greet\n", "a.csv:1: no header"),
        ("a.csv", "text,Text,intent\na,b,c\n", "two columns"),
        ("a.csv", "text,intent\n", "found no utterances"),
        (
            "a.csv",
            "text,intent\na [Roma](city,a\nRoma](city),a\n[Roma(city),a\n",
            r"2: uncl.*\n.*3: unb.*\n.*4: unb",
        ),
        (
            "a.csv",
            "text,intent\na [city : Roma,a\n[](city),a\n",
            r"2: unbalanced.*\n.*3: the 'city' slot has no",
        ),
        ("a.csv", f"text,intent\n{'a ' * 6000},a\n", "a.csv:2: .* the limit is 10,000"),
        ("a.csv", "text,intent,split\na,b,spare\n", "a.csv:2: unknown split"),
        ("a.jsonl", '{"tokens": ["a"], "slots": ["O"]}\n{"tokens": [', "a.jsonl:2: not valid JSON"),
        (
            "a.jsonl",
            '{"tokens": ["a"], "slots": [3]}',
            "a.jsonl: the tags in 'slots' are numbers",
        ),
        ("a.jsonl", '{"tokens": [" "], "slots": ["O"]}', "a.jsonl:1: the utterance is empty"),
        ("a.jsonl", '{"text": "\\ud83d a"}', "a.jsonl:1: .*not valid Unicode"),
        ("a.jsonl", '{"utt": "a b", "annot_utt": "a [x b]"}', "a.jsonl:1: .*malformed slot"),
        ("a.conll", "a O\nb city\n", "a.conll:1: line 2 ends with 'city'"),
        ("a.conll", "a O\nb\n\nc O\n\nd O\n", "a.conll:1: line 2 has 1 column"),
        ("a.yml", "nlu:\n- intent: a\n  examples: |\n    - ok\n    no dash\n", "a.yml:5: expected"),
        (
            "a.yml",
            "nlu:\n- intent: a\n  examples: |\n    - [x]{entity: y}\n",
            "a.yml:4: .*not valid JSON",
        ),
        ("a.yml", "nlu:\n- intent: a\n\texamples: b\n", "a.yml:3: not valid YAML"),
        ("a.yml", "nlu:\n- intnet: a\n  examples: b\n", "a.yml:2: expected an intent"),
        ("a.yml", "nlu: []\nnlu: []\n", "a.yml:2: the key 'nlu' is repeated"),
        ("a.yml", 'version:\xa0"3.1"\nnlu: []\n', "a.yml:2: .*no-break space"),
        ("a.jsonl", '{"text": "ciao"}\n[1, 2, 3]\n', "a.jsonl:2: expected an object"),
        ("a.parquet", "not parquet", "a.parquet: "),
        ("a.xlsx", "", "not a whole .xlsx file"),
        ("a.ods", "", "cannot tell the format"),
    ],
)
def test_bad_files_name_the_place_and_the_cause(name, content, message, tmp_path):
    with pytest.raises(nlu.UsageError, match=message):
        nlu.load_dataset(write(tmp_path / name, content))


def test_another_encoding_is_named(tmp_path):
    (tmp_path / "a.csv").write_bytes("text,intent\nperché,a\n".encode("cp1252"))
    with pytest.raises(nlu.DataError, match=r"a.csv:2: not UTF-8"):
        nlu.load_dataset(tmp_path / "a.csv")


def test_seq_files_of_unequal_length(tmp_path):
    for name, text in (("seq.in", "a\nb\n"), ("seq.out", "O\nO\n"), ("label", "x\n")):
        write(tmp_path / name, text)
    with pytest.raises(nlu.DataError, match=r"seq.out has 2, label has 1"):
        nlu.load_dataset(tmp_path)


def test_the_tags_say_whether_a_no_break_space_parts_words(tmp_path):
    write(tmp_path / "seq/seq.in", "vai\xa0a Roma\npaga 1\xa0000\n")
    write(tmp_path / "seq/seq.out", "O O\xa0B-city\nO B-sum\n")
    write(tmp_path / "t.csv", "tokens,tags\nvai\xa0a Roma,O O\xa0B-city\npaga 1\xa0000,O B-sum\n")
    for name in ("seq", "t.csv"):
        tokens = nlu.load_dataset(tmp_path / name)["train"]["tokens"][:]
        assert tokens == [["vai", "a", "Roma"], ["paga", "1\xa0000"]]


def test_labels_that_look_alike_are_named(tmp_path, caplog):
    path = write(tmp_path / "t.csv", "text,intent\na [x](city),set_alarm\nb [y](City),Set alarm.\n")
    assert nlu.load_dataset(path)["train"]["intent"][:] == ["set_alarm", "Set alarm."]
    assert f"'set_alarm' ({path}:2) and 'Set alarm.' ({path}:3)" in caplog.text
    assert f"'city' ({path}:2) and 'City' ({path}:3)" in caplog.text

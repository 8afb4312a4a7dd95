"""Tables, JSON and Parquet: the columns that are read, and the labels that must not be left."""

import json
from unicodedata import normalize

import pytest
from datasets import ClassLabel, Dataset, Features, List, Value
from support import REAL, marked, needs_real_data, rows_of, write

import nluaug_hf as nlu
from nluaug_hf.formats.base import Intake
from nluaug_hf.formats.tables import jsonl

ROWS = [("to [Porto Torres](port)", "book"), ("hi there", "greet")]
INTENTS = [("to Porto Torres", "book"), ("hi there", "greet")]
SLOTS = [("to [Porto Torres](port)", None), ("hi there", None)]


def loaded(path, content, **options):
    text = content if isinstance(content, str) else json.dumps(content, indent=1)
    rows = nlu.load_dataset(write(path, text), **options)["train"]
    return list(zip(marked(rows), rows["intent"], strict=True))


def lines(*items):
    return "".join(f"{json.dumps(item)}\n" for item in items)


A, B = "to Porto Torres", "hi there"
FORMS = {
    "scenarios.csv": (f"scenario;intent;answer_annotation\nferry;set;to [port : Porto Torres]\nchat;set;{B}", [(ROWS[0][0], "ferry_set"), (B, "chat_set")]),
    "in_scenario.csv": (f"scenario;intent;annotated\nbo;book;to [port : Porto Torres]\ngr;greet;{B}", ROWS),
    "own_scenario.csv": (f"scenario,intent,text\nhappy,book,{A}\nedge,greet,{B}", INTENTS),
    "codes.csv": (f"text,intent,ticket,grade,end\n{A},book,B-12,O,1\n{B},greet,E-3,A,0", INTENTS),
    "remarks.csv": (f"text,intent,response,notes\n{A},book,See [this](help),Porto\n{B},greet,ok,hi", INTENTS),
    "domain.jsonl": (lines({"text": A, "tags": "O B-port I-port", "domain": "sea"}, {"text": B, "tags": "O O", "domain": "sea"}), SLOTS),
    "neighbours.csv": ("sentence_idx,prev-iob,word,tag\n1,O,to,O\n1,O,Porto,B-port\n1,B-port,Torres,I-port\n2,O,hi,O\n2,O,there,O", SLOTS),
    "characters.jsonl": (lines({"text": "去澎湖", "labels": ["O", "B-port", "I-port"]}), [("去[澎湖](port)", None)]),
    "by_words.jsonl": (lines({"text": A, "label": {"port": {A[3:]: [[3, 14]]}}}, {"text": B, "label": {}}), SLOTS),
    "entity_is_words.jsonl": (lines({"text": A, "entities": [{"start": 3, "end": 15, "entity": A[3:], "type": "port"}]}), SLOTS[:1]),
    "last_character.jsonl": (lines({"text": "去澎湖的船", "entities": [{"start": 1, "end": 2, "type": "port", "word": "澎湖"}]}), [("去[澎湖](port)的船", None)]),
    "with_words.jsonl": (lines({"text": A, "entities": [[3, 15, "port", A[3:]]]}), SLOTS[:1]),
    "verdicts.jsonl": (lines({"text": A, "spans": [{"start": 0, "end": 2, "label": "port", "answer": "reject"}, {"start": 3, "end": 15, "label": "port", "answer": "accept"}]}), SLOTS[:1]),
    "nested.json": ([{"userInput": {"text": A}, "labels": [{"slot": "port", "valueSpan": {"startIndex": 3, "endIndex": 15}}]}, {"userInput": {"text": "Olbia"}, "labels": [{"slot": "port", "valueSpan": {"endIndex": 5}}]}], [SLOTS[0], ("[Olbia](port)", None)]),
    "paragraphs.json": ([{"paragraphs": [{"sentences": [{"tokens": [{"orth": "to", "ner": "O"}, {"orth": "Porto", "ner": "B-port"}, {"orth": "Torres", "ner": "L-port"}]}, {"tokens": [{"orth": "hi", "ner": "O"}, {"orth": "there", "ner": "O"}]}]}]}], SLOTS),
    "categories.json": ([{"paragraphs": [{"raw": B, "cats": [{"label": "greet", "value": 1.0}, {"label": "book", "value": 0.0}], "sentences": [{"tokens": [{"orth": "hi"}]}, {"tokens": [{"orth": "there"}]}]}]}], ROWS[1:]),
    "framed.iob": (f"BOS {A} EOS\tO O B-port I-port book\nBOS {B} EOS\t O O O greet\n", ROWS),
    "framed.tsv": (f"BOS {A} EOS\tO O B-port I-port O\nBOS {B} EOS\tO O O O\n", SLOTS),
    "arrows": ("to:O Porto:B-port Torres:I-port <=> book\nat:O 5:30:O <=> greet\n", [ROWS[0], ("at 5:30", "greet")]),
    "underscores.txt": ("to O\nPorto B_PORT\nTorres E_PORT\n", [("to [Porto Torres](PORT)", None)]),
    "class.csv": (f"Question,Class\n{A},book\n{B},greet", INTENTS),
    "camel.csv": (f"utteranceText,intentName\n{A},book\n{B},greet", INTENTS),
    "named.csv": (f"text,label,label_text\n{A},1,book\n{B},0,greet", INTENTS),
    "fine.csv": (f"instruction,category,intent\n{A},TRIP,book\n{B},CHAT,greet", INTENTS),
    "coarse.csv": (f"text,label,category\n{A},1,all\n{B},0,all", [(A, "1"), (B, "0")]),
    "listed.csv": (f"text,labels\n{A},['book']\n{B},\"['greet', 'ask']\"", [INTENTS[0], (B, "ask+greet")]),
    "prefixed.csv": (f"text,label\n{A},e-mail\n{B},i-want", [(A, "e-mail"), (B, "i-want")]),
    "any_name.csv": (f"text,intent,gold\n{A},book,O B-port I-port\n{B},greet,O O", ROWS),
    "python.csv": (f"text,intent,gold\n{A},book,\"[(3, 15, 'port')]\"\n{B},greet,", ROWS),
    "indented.csv": (f"intent,text,spans\nbook,  {A},\"[[5, 17, \"\"port\"\"]]\"\ngreet,{B},[]", ROWS),
    "annotated.csv": (f"intent;answer_annotation;question\nbook;to [port : Porto Torres];Say it\ngreet;{B};Say it", ROWS),
    "joined.csv": (f"text,intent\n{A},book\nIntent,Text\ngreet,{B}", INTENTS),
    "words.tsv": ("token\ttag\nto\tO\nPorto\tB-port\nTorres\tI-port\n\nhi\tO\nthere\tO\n", SLOTS),
    "documents.csv": ("doc_id,word,tag,Hint\n1,to,O,ok\n1,Porto,B-port,\n1,Torres,I-port,\n,,,\n1,hi,O,\n1,there,O,", SLOTS),
    "pasted.csv": (f"```csv\ntext,intent\n{A},book\n{B},greet\n```", INTENTS),
    "counted.csv": ("id,word,label\n1,to,O\n2,Porto,B-port\n3,Torres,I-port\n1,hi,O\n2,there,O", SLOTS),
    "by_id.json": ({"0": {"text": A, "intent": "book"}, "1": {"text": B, "intent": "greet"}}, INTENTS),
    "train_intent.json": ({"train": [A], "greet": [B]}, [(A, "train"), (B, "greet")]),
    "mentions.json": ({"intents": [{"intent": "book", "examples": [{"text": A, "mentions": [{"entity": "port", "location": [3, 15]}]}]}, {"intent": "greet", "examples": [{"text": B}]}]}, ROWS),
    "points.jsonl": (lines({"content": A, "annotation": [{"label": ["port"], "points": [{"start": 3, "end": 14, "text": A[3:]}]}], "annotation_approver": "admin"}), SLOTS[:1]),
    "bare.tsv": ("to\tO\nPorto\tB-port\nTorres\tI-port\n\nhi\tO\nthere\tO\n", SLOTS),
    "ids.csv": ("id,text,pos,label,intent\n7,to,A,O,book\n7,Porto,N,B-port,\n7,Torres,N,I-port,\n8,hi,I,O,greet\n8,there,A,O,greet", ROWS),
    "one_word.csv": ("text,tags,intent\nno,O,deny\nOlbia,B-port,book", [("no", "deny"), ("[Olbia](port)", "book")]),
    "pairs.json": ([[A, "book"], [B, "greet"]], INTENTS),
    "wrapped.json": ({"version": 1, "data": [{"text": A, "label": "book"}, {"text": B, "label": "greet"}]}, INTENTS),
    "by_intent.json": ({"book": [A], "greet": [B]}, INTENTS),
    "patterns.json": ({"intents": [{"tag": "book", "patterns": [A], "responses": ["ok"]}, {"tag": "greet", "patterns": [B]}]}, INTENTS),
    "by_column.json": ({"text": {"0": A, "1": B}, "intent": {"0": "book", "1": "greet"}}, INTENTS),
    "pieces.json": ({"book": [{"data": [{"text": "to "}, {"text": "Porto Torres", "entity": "port"}]}], "greet": [{"data": [{"text": B}]}]}, ROWS),
    "annotator.json": ({"classes": ["port"], "annotations": [[A, {"entities": [[3, 15, "port"]]}], None, [B, {"entities": []}]]}, SLOTS),
    "cats.json": ([[A, {"cats": {"book": 1.0, "greet": 0.0}}], [B, {"cats": {"book": False, "greet": True}}]], INTENTS),
    "lines.json": (lines({"text": A, "intent": "book"}, {"text": B, "intent": "greet"}), INTENTS),
    "list.jsonl": ([{"text": A, "intent": "book"}, {"text": B, "intent": "greet"}], INTENTS),
    "old_doccano.jsonl": (lines({"id": 1, "data": A, "label": [[3, 15, "port"]]}, {"id": 2, "data": B, "label": []}), SLOTS),
    "prodigy.jsonl": (lines({"text": A, "tokens": [{"text": "to", "start": 0, "end": 2, "id": 0}], "spans": [{"start": 3, "end": 15, "token_start": 1, "label": "port"}], "accept": ["book"], "answer": "accept", "_view_id": "blocks"}, {"text": "x", "answer": "ignore"}, {"text": B, "accept": ["greet"], "answer": "accept"}), ROWS),
    "values.jsonl": (lines({"text": A, "intent": "book", "slots": {"port": "Porto Torres"}}, {"text": B, "intent": "greet", "slots": {}}), ROWS),
    "token_text.jsonl": (lines({"sentence": A.split(), "labels": ["O", "B-port", "I-port"]}, {"sentence": B.split(), "labels": ["O", "O"]}), SLOTS),
}  # fmt: skip


@pytest.mark.parametrize("name", FORMS)
def test_labels_are_found_by_name_or_by_content(name, tmp_path):
    content, expected = FORMS[name]
    assert loaded(tmp_path / name, content) == expected


UNREAD = {
    "foreign.csv": (f"text,Absicht\n{A},book\n{B},greet", "'Absicht' looks like", {"intent": "Absicht"}, INTENTS),
    "marked.csv": (f"text,goal\n{ROWS[0][0]},book\n{B},greet", "'goal' looks like", {"intent": "goal"}, ROWS),
    "no_intents.csv": (f"text,tags,genre\n{A},O B-port I-port,chat\n{B},O O,chat", "--columns intent=", {"intent": None}, SLOTS),
    "numbered.csv": (f"text,intent_id\n{A},4\n{B},5", "'intent_id' looks like", {"intent": "intent_id"}, [(A, "4"), (B, "5")]),
    "unnamed.csv": (f",text\nbook,{A}\ngreet,{B}", "'1' looks like", {"intent": "1"}, INTENTS),
    "two.csv": (f"text,tags,inner\n{A},O O O,O B-port I-port\n{B},O O,O O", "both 'tags' and 'inner'", {"slots": "inner"}, SLOTS),
    "other.csv": (f"text,intent,gold\n{A},book,{ROWS[0][0]}\n{B},greet,{B}", "'gold' has slots", {"text": "gold"}, ROWS),
    "flags.csv": (f"text,intent,tags\n{A},book,BM\n{B},greet,Q", "neither tags nor", {"slots": None}, INTENTS),
    "by_slot.csv": (f"text,intent,port\n{A},book,Porto Torres\n{B},greet,there", "'port' seems to give one slot", {"slots": None}, INTENTS),
    "span_rows.csv": (f"text,start,end,label\n{A},3,15,book", "'end' seems to give one slot", {"slots": None}, INTENTS[:1]),
    "swapped.json": ([["book", A], ["book", "a ferry now"]], "seems to hold the intents", {"text": "label", "intent": "text"}, [INTENTS[0], ("a ferry now", "book")]),
    "odd.jsonl": (lines({"text": A, "intent": "book", "entities": [{"from": 1, "to": 2}]}), "neither tags nor", {"slots": None}, INTENTS[:1]),
    "ids.jsonl": (lines({"tokens": B.split(), "ner_tags": [0, 0]}), "numbers, with no names", {"slots": None}, SLOTS[1:]),
    "header.csv": (f"I have a question,query\n{B},greet", "no header", {"text": "1", "intent": "2"}, [("I have a question", "query"), INTENTS[1]]),
    "short.csv": ("why,question\nhow,question", "no header", {"text": "1", "intent": "2"}, [("why", "question"), ("how", "question")]),
}  # fmt: skip


@pytest.mark.parametrize("name", UNREAD)
def test_labels_that_would_go_unread_name_the_option_that_settles_it(name, tmp_path):
    content, message, columns, expected = UNREAD[name]
    with pytest.raises(nlu.DataError, match=message):
        loaded(tmp_path / name, content)
    assert loaded(tmp_path / name, content, columns=columns) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('text,intent\n"open,a\nok,b\nshut",c\n', "2: a stray quote joins lines 2 to 4"),
        ('intent;text\na;"open\nb;a 5 inch"\n', "2: a stray quote joins lines 2 to 3"),
        ("alarm at 5,set\ntext,intent\nwake me,set\n", "1: this row of data is above the header"),
        (
            "sentence_id,text,label\n1,to,O\n1,Porto,LOC\n1,Torres,LOC\n",
            "2: 'LOC' is not a slot tag",
        ),
        ("text," + ",".join(f"c{n}" for n in range(1000)) + "\nhi", "more than 1,000 columns"),
        ("word,tag\nto,O\nOlbia,B-port\nhi,O\n", "nothing says where an utterance ends"),
        ("sentence_id,word,tag,intent\n1,to,O,a\n1,Olbia,B-port,b\n", "2: .* several intents"),
    ],
)
def test_rows_are_never_merged_or_dropped_in_silence(content, message, tmp_path):
    with pytest.raises(nlu.DataError, match=message):
        loaded(tmp_path / "a.csv", content)


def test_a_text_may_have_line_breaks_and_commas(tmp_path):
    content = 'text,category\n"\nHello, Ann\nmy card is lost",lost\nhi,greet\n'
    assert loaded(tmp_path / "a.csv", content)[0] == ("Hello, Ann\nmy card is lost", "lost")


def test_a_saved_tsv_may_have_a_tab_in_a_text(tmp_path):
    nlu.save(rows_of('"a"\tb'), tmp_path / "a.tsv")
    assert nlu.load_dataset(tmp_path / "a.tsv")["train"]["text"] == ['"a"\tb']


def test_labels_that_start_late_in_a_file_are_read(tmp_path):
    content = lines(*[{"text": B, "label": []}] * 1500, {"text": A, "label": [[3, 15, "port"]]})
    assert loaded(tmp_path / "a.jsonl", content)[-1] == SLOTS[0]


def test_splits_by_key_and_by_column(tmp_path):
    by_key = {"oos_val": [[B, "oos"]], "train": [[A, "book"]], "oos_train": [[B, "oos"]]}
    data = nlu.load_dataset(write(tmp_path / "a.json", json.dumps(by_key)))
    assert data.num_rows == {"train": 2, "validation": 1}
    data = nlu.load_dataset(write(tmp_path / "a.csv", "text,intent,set\na,b,Train\nc,d,Test"))
    assert data.num_rows == {"train": 1, "test": 1}
    flagged = lines(
        *({"text": A, "intent": "a", "training": flag} for flag in (True, False, False))
    )
    assert nlu.load_dataset(write(tmp_path / "a.jsonl", flagged)).num_rows == {
        "train": 1,
        "test": 2,
    }


def test_a_folder_s_settings_and_label_lists_are_not_rows(tmp_path):
    write(tmp_path / "package.json", '{"name": "bot", "files": ["a"], "description": "a b c"}')
    write(tmp_path / "categories.json", '["book", "greet"]')
    write(tmp_path / "rows.json", json.dumps([[A, "book"]]))
    assert nlu.load_dataset(tmp_path)["train"]["text"] == [A]
    write(tmp_path / "more.json", '[{"text": "a", "intent": "b"},]')
    with pytest.raises(nlu.DataError, match=r"more.json:1: not valid JSON"):
        nlu.load_dataset(tmp_path)


def test_parquet_gives_the_names_of_class_labels(tmp_path):
    span = {"start": Value("int32"), "end": Value("int32"), "type": ClassLabel(names=["x", "port"])}
    features = Features(
        text=Value("string"), category=ClassLabel(names=["greet", "book"]), ents=List(span)
    )
    columns = {
        "text": [A, B],
        "category": [1, 0],
        "ents": [[{"start": 3, "end": 15, "type": 1}], []],
    }
    Dataset.from_dict(columns, features).to_parquet(tmp_path / "a.parquet")
    rows = nlu.load_dataset(tmp_path / "a.parquet")["train"]
    assert list(zip(marked(rows), rows["intent"], strict=True)) == ROWS


def test_a_saved_set_s_other_columns_are_not_taken_for_labels(tmp_path):
    rows = Dataset.from_dict(
        {"tokens": [["to", "Olbia"]], "slots": [["O", "B-port"]], "genre": ["chat"], "class": ["x"]}
    )
    for name in ("a.csv", "a.xlsx", "a.json"):
        nlu.save(rows, tmp_path / name, columns={"intent": None})
        again = nlu.load_dataset(tmp_path / name)["train"]
        assert (marked(again), again["intent"]) == (["to [Olbia](port)"], [None])


def test_texts_can_be_read_without_their_damaged_labels(tmp_path):
    path = write(tmp_path / "a.jsonl", lines({"text": A, "spans": [[3, 99, "x"]], "goal": "a"}))
    (entry,) = jsonl.read(path, Intake(labels_unread=True))
    assert (entry.parse()["text"], entry.parse()["intent"]) == (A, None)


@needs_real_data
def test_clinc():
    data = nlu.load_dataset(REAL / "clinc")
    assert data.num_rows == {"train": 7600, "validation": 3100, "test": 5500}
    assert len(set(data["train"]["intent"])) == 151


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("top.tsv", "utterance\tparse\nto Olbia\t[IN:BOOK to [SL:PORT Olbia ] ]", "nested parses"),
        ("votes.conll", "to\tO\nOlbia\tB-port,B-city\n", "several tags"),
        ("short.iob", f"BOS {B} EOS\tO O O a\n" * 2 + f"BOS {A} EOS\tO O a", ":3: 3 words but 1"),
    ],
)
def test_labels_in_a_form_that_is_not_read_are_named(name, content, message, tmp_path):
    with pytest.raises(nlu.DataError, match=message):
        loaded(tmp_path / name, content)


@pytest.mark.parametrize("counted", ["NFC", "NFD"])
@pytest.mark.parametrize("has_words", [False, True])
def test_offsets_into_a_text_whose_accents_stand_apart(counted, has_words, tmp_path):
    # In the last, both counts give a whole word, so the other rows must decide.
    parts = [
        ("vé đi ", "Hà Nội", " ngày mai"),
        ("내일 ", "서울", " 날씨"),
        ("é é é ", "ab", " cd ef"),
    ]
    records, expected = [], []
    for before, words, after in parts:
        start, end = (len(normalize(counted, text)) for text in (before, before + words))
        span = {"start": start, "end": end, "label": "x"} | ({"text": words} if has_words else {})
        records.append({"text": normalize("NFD", before + words + after), "spans": [span]})
        expected.append((normalize("NFD", f"{before}[{words}](x){after}"), None))
    assert loaded(tmp_path / "rows.jsonl", lines(*records)) == expected


def test_a_variant_keeps_the_words_under_entity():
    rows = [
        {"text": f"to {port}", "spans": [{"start": 3, "end": 3 + len(port), "entity": port, "type": "port"}]}
        for port in ("Olbia", "Bari")
    ]  # fmt: skip
    assert nlu.augment(Dataset.from_list(rows))[1]["spans"] == rows[1]["spans"]

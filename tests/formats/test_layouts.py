"""Several examples in a row, test rows, the users' column, and the advice that errors give."""

import json
import re
import shutil
import zipfile
from ast import literal_eval
from itertools import product
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from datasets import Dataset, DatasetDict
from support import marked, write

import nluaug_hf as nlu
from nluaug_hf.data.logs import read_log

CASES = Path(__file__).with_name("cases")
A, B, C, D = "a ferry tonight", "get me across", "good morning", "hi captain"
FOUR = [(A, "book"), (B, "book"), (C, "greet"), (D, "greet")]
BY_INTENT = {"book": [A, B], "greet": [C, D]}
SLOTS = [("to [Olbia](port) [today](day)", "book"), (C, "greet")]


def saved(path, content):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in content.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(path)
        return path
    if path.suffix == ".jsonl":
        content = "".join(f"{json.dumps(item)}\n" for item in content)
    return write(path, content if isinstance(content, str) else json.dumps(content))


def pairs(rows):
    return [(text, row["intent"]) for text, row in zip(marked(rows), rows, strict=True)]


def groups(name, examples, **more):
    return [{name: intent, examples: texts, **more} for intent, texts in BY_INTENT.items()]


FORMS = {
    "semicolons.csv": (f"Intent,Training phrases\nbook,{A}; {B};\ngreet,{C}; {D}", FOUR),
    "bullets.csv": (f'intent,utterances\nbook,"- {A}\n- {B}"\ngreet,"1. {C}\n2. {D}"', FOUR),
    "one_has_two.csv": (f"tag,patterns\nbook,{A} || {B}\ngreet,{C}", FOUR[:3]),
    "listed.csv": (f"tag,patterns\nbook,\"{[A, B]}\"\ngreet,\"{[C, D]}\"", FOUR),
    "punctuation.csv": (f"utterances,intent\nno; later,book\n{A},book\n{B},book", [("no; later", "book"), *FOUR[:2]]),
    "numbered.csv": (f"Intent,Example 1,Example 2,Example 3\nbook,{A},,{B}\ngreet,{C},{D}", FOUR),
    "pandas.csv": (f"intent,query,query.1\nbook,{A},{B}\ngreet,{C},{D}", FOUR),
    "paraphrases.csv": (f"intent,text,paraphrase\nbook,{A},{B}\ngreet,{C},{D}", FOUR),
    "lines.jsonl": (groups("intent", "examples"), FOUR),
    "named.json": (groups("name", "queries", category="all"), FOUR),
    "text.json": ({"intents": groups("intent", "text", entities=[{"entity": "x", "rangeFrom": 1}])}, FOUR),
    "wrapped.json": ({"version": 1, "intents": BY_INTENT}, FOUR),
    "keyed.json": ({i: {"patterns": t, "responses": ["on it now"]} for i, t in BY_INTENT.items()}, FOUR),
    "keyed_text.json": ({"intents": {i: {"text": t} for i, t in BY_INTENT.items()}, "entities": {}}, FOUR),
    "objects.json": ({i: [{"text": text} for text in t] for i, t in BY_INTENT.items()}, FOUR),
    "any_key.json": ({"bot": "x", "skills": groups("tag", "patterns")}, FOUR),
    "one_intent.json": ({"intent": "book", "examples": [A, B]}, FOUR[:2]),
    "repeated.json": (f'[{{"tag": "book", "patterns": ["{A}"], "patterns": ["{B}"]}}]', FOUR[:2]),
    "nlpjs.json": ({"locale": "en", "data": groups("intent", "utterances")}, FOUR),
    "comment.yml": (f"nlu:\n- intent: book\n  examples:\n  - {A} # usual\n  - '{B} #1'", [FOUR[0], (f"{B} #1", "book")]),
    "mixed.csv": (f'intent,examples\nbook,{A}|{B}\ngreet,"{C}\n{D}"', FOUR),
    "hwu.csv": (f"Scenario;Intent;Answer annotation;Question\nalarm;set;{A};Say what?", [(A, "alarm_set")]),
    "replies.csv": (f"question,user_reply,intent\nWhere to?,{A},book", FOUR[:1]),
    "replies.xlsx": ({"Bot": [("text", "intent"), FOUR[0]], "Responses": [("text", "intent"), ("Where to?", "book")]}, FOUR[:1]),
    "unnamed.csv": (f"intent,utterance,Unnamed: 2\nbook,{A},{B}\ngreet,{C},{D}", FOUR),
    "similar.csv": (f"intent,question,similar questions\nbook,{A},{B}\ngreet,{C},{D}", FOUR),
    "one_key.json": ([{"book": [A, B]}], FOUR[:2]),
    "single_words.jsonl": ([{"intent": "greet", "text": ["hi", "hello"]}], [("hi", "greet"), ("hello", "greet")]),
    "like_columns.json": ({"question": [A], "accept": [B], "greet": [C]}, [(A, "question"), (B, "accept"), FOUR[2]]),
    "entity_words.csv": ("text,intent,entity_type,entity\nto Olbia,book,port,Olbia", [("to [Olbia](port)", "book")]),
    "slot_label.csv": ("text,intent,label,start,end\nto Olbia,book,port,3,8", [("to [Olbia](port)", "book")]),
    "customer.csv": (f"Message,Customer Query,intent\nWhere to?,{A},book", FOUR[:1]),
    "copy.csv": (f"text,query,intent\n{A},A Ferry tonight!,book", FOUR[:1]),
    "channel.csv": ("text,input,data,intent\n" + "".join(f"{t},voice,1/{n}/20,{i}\n" for n, (t, i) in enumerate(FOUR)), FOUR),
    "symbols.csv": (f"examples,intent\nin & out,book\n{A} ?,book\n{B} . now,book", [("in & out", "book"), (f"{A} ?", "book"), (f"{B} . now", "book")]),
    "names.csv": (f"text,user,intent\n{A},Ann Lee,book", FOUR[:1]),
    "bitext.csv": (f"utterance,intent,category,tags\n{A},book,TRIP,BIL", FOUR[:1]),
    "slot_rows.csv": (f"text,intent,entity,start,end\nto Olbia today,book,port,3.0,8.0\n{C},greet,,,\nto Olbia today,book,day,9,14", SLOTS),
    "slot_pairs.csv": (f"text,intent,Slot 1,Value 1,Slot 2,Value 2\nto Olbia today,book,port,Olbia,day,today\n{C},greet", SLOTS),
    "late.csv": ("text,annotated,intent\n" + f"{C},{C},greet\n" * 1200 + f"to Olbia today,{SLOTS[0][0]},book", [SLOTS[1]] * 1200 + SLOTS[:1]),
}  # fmt: skip


@pytest.mark.parametrize("name", FORMS)
def test_each_layout_gives_its_utterances(name, tmp_path):
    content, expected = FORMS[name]
    assert pairs(nlu.load_dataset(saved(tmp_path / name, content).parent)["train"]) == expected


def table(*rows, header=("text", "intent")):
    return [header, *rows]


def marking(name, train, test, times=1):
    return f"text,intent,{name}\n" + f"{A},book,{train}\n" * times + f"{B},book,{test}\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *(("a.xlsx", {"Intents": table(FOUR[0]), title: table(FOUR[1])}) for title in ("Test set", "TestData", "bot_test", "Test questions", "Hold-out", "mytest")),
        ("a.csv", marking("purpose", "Training", "Test set")),
        ("a.csv", marking("purpose", "train", "holdout")),
        ("a.csv", marking("kind", "", "test")),
        ("a.csv", marking("usage", "train", "test", times=1200)),
        ("a.csv", marking("is_test", "0", "1")),
        ("a.csv", marking("Test", "", "x")),
        ("a.json", {"data": [FOUR[0]], "Test data": [FOUR[1]]}),
        ("a.json", {"data": {"train": [FOUR[0]], "test": [FOUR[1]]}}),
        ("a.json", {"train": {"book": [A]}, "test": {"book": [B]}}),
        *((name, f"text,intent\n{B},book") for name in ("mytest.csv", "banktest.csv", "testcases.csv", "testqueries.csv")),
    ],
)  # fmt: skip
def test_test_rows_never_train(name, content, tmp_path):
    write(tmp_path / "more.csv", f"text,intent\n{A},book")
    data = nlu.load_dataset(saved(tmp_path / name, content).parent)
    assert (set(data["train"]["text"]), data["test"]["text"]) == ({A}, [B])


def test_names_and_cells_that_only_mention_a_test(tmp_path):
    sheets = {"a": table(FOUR[0]), "Latest": table(FOUR[1]), "Blood test": table((C, "blood_test"))}
    saved(tmp_path / "contest.xlsx", sheets)
    write(tmp_path / "b.csv", f"text,intent,valid,domain\n{A},test,1,train\n{B},train,0,hotel")
    assert nlu.load_dataset(tmp_path).num_rows == {"train": 5}


DOUBTS = {
    "piped.csv": (f"intent,text\nbook,{A}|{B}\ngreet,{C}|{D}", FOUR),
    "lines.xlsx": ({"a": table((f"{A}\n{B}", "book"), (f"{C}\n{D}", "greet"))}, FOUR),
    "commas.csv": (f'intent,examples\nbook,"{A}, {B}"\ngreet,"{C}, {D}"', FOUR),
    "foreign.csv": (f"Absicht;Der Satz;x\nbook;{A};1\nbook;{B};2", FOUR[:2]),
    "foreign.xlsx": ({"a": table(*FOUR, header=("frase", "classe"))}, FOUR),
    "headless.tsv": (f"book\t{A}\nbook\t{B}", FOUR[:2]),
    "half_known.csv": (f"frase,intent\n{A},book", FOUR[:1]),
    "half_known.xlsx": ({"a": table(FOUR[0], header=("frase", "intent"))}, FOUR[:1]),
    "prefixed.csv": (f"bot_text,sample_question,intent\nWhere to?,{A},book", FOUR[:1]),
    "remark.csv": (f"frase,error_message,intent\n{A},timeout,book", FOUR[:1]),
    "both.csv": (f"text,user_message,intent\nWhere to?,{A},book", FOUR[:1]),
    "query.csv": (f"text,query,intent\nWhere to?,{A},book\nHello!,{C},greet", [FOUR[0], FOUR[2]]),
    "two_users.csv": (f"user_text,user_query,intent\nWhere to?,{A},book", FOUR[:1]),
    "unspaced.csv": ("sentence,question,intent\n请问去哪里,去澎湖,book", [("去澎湖", "book")]),
    "query_and_more.csv": (f"text,query,paraphrase,intent\nWhere to?,{A},{B},book", FOUR[:2]),
    **{
        f"parted{number}.csv": (f"intent,{name}\nbook,{A}{mark}{B}\ngreet,{C}{mark}{D}", FOUR)
        for number, (name, mark) in enumerate(product(("text", "examples"), (" / ", "/", " // ", " • ", " - ")))
    },
    "one_slash.csv": (f"intent,text\nbook,{A} / {B}\ngreet,{C}", FOUR[:3]),
    "stray.csv": (f"intent,examples\nbook,no; later / {B}\ngreet,{C} / {D}", [("no; later", "book"), *FOUR[1:]]),
    "slashes.csv": (f'intent,text\nbook,"yes, {A} / {B}"\ngreet,"so, {C} / {D}"', [(f"yes, {A}", "book"), FOUR[1], (f"so, {C}", "greet"), FOUR[3]]),
    "prompts.csv": ("question,said,intent\n" + "".join(f"Say what?,{t},{i}\n" for t, i in FOUR), FOUR),
    "environment.csv": (f"text,intent,stage\n{A},book,dev", None),
    "swapped.csv": (f"text,intent\nbook,{A}\nbook,{B}", FOUR[:2]),
    "objects.jsonl": ([{"text": A, "intent": "book", "entities": [{"from": 1}]}], FOUR[:1]),
    "numbers.jsonl": ([{"text": A, "intent": "book", "ner_tags": [0, 0, 0]}], FOUR[:1]),
    "labels.csv": (f"text,tags\n{A},book\n{C},greet", [FOUR[0], FOUR[2]]),
    "two.csv": (f"text,intent,tags,inner\n{C},greet,O O,O B-x", FOUR[2:3]),
    "parse.tsv": (f"text\tintent\tparse\n{A}\tbook\t[IN:BOOK {A} ]", FOUR[:1]),
    "template.json": ({"resource": {"intents": [{"name": "book", "sampleUtterances": [A, "to {port}"]}]}}, FOUR[:1]),
    "at.json": ([{"intent": "book", "utterances": [A, "to @port"]}], FOUR[:1]),
    "no_intent.csv": (f"text,intent\n{A},book\n{B},", FOUR[:1]),
}  # fmt: skip


def options_in(message):
    found = [{"columns": literal_eval(c)} for c in re.findall(r"columns=(\{.*?\})", message)]
    return found + [{"skip_bad_rows": True}] * ("skip_bad_rows" in message)


@pytest.mark.parametrize("name", DOUBTS)
def test_every_option_that_an_error_names_settles_it(name, tmp_path):
    content, expected = DOUBTS[name]
    with pytest.raises(nlu.DataError) as refusal:
        nlu.load_dataset(path := saved(tmp_path / name, content))
    first, *_ = [nlu.load_dataset(path, **each) for each in options_in(str(refusal.value))]
    assert ("train" in first and pairs(first["train"])) == (expected or False)
    assert ("no header" in str(refusal.value)) == (name == "headless.tsv")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "text,intent\nto [Olbia(port),book", "unbalanced"),
        ("a.conll", "# intent = O B-x\na O\nb O", "looks like slot tags"),
        ("a.jsonl", None, "'text' is repeated"),
        ("a.yml", "nlu:\n- intent: a\n  examples:\n  - text: seat # 12", "yml:4: YAML cuts"),
        ("a.yml", "nlu:\n- lookup: a\n  examples:\n  - gate #b", "yml:4: YAML cuts"),
    ],
)
def test_no_option_is_named_where_none_helps(name, content, message, tmp_path):
    with pytest.raises(nlu.DataError, match=message) as refusal:
        nlu.load_dataset(write(tmp_path / name, content or '{"text": "a", "text": "b"}'))
    assert not options_in(str(refusal.value))


RECORDS = {
    "invisible": [{"text": "[a](port\u200b)", "intent": "greet"}, {"text": C, "intent": "greet\u200b"}],
    "splits": [{"text": A, "label": "book", "usage": "train"}, {"text": B, "label": "book", "usage": "test"}],
    "lists": groups("intent", "examples"),
    "piped": [{"intent": intent, "examples": "|".join(texts)} for intent, texts in BY_INTENT.items()],
    "columns": [{"text": "to Olbia", "intent": "book", "entity": "port", "start": 3, "end": 8}, {"text": C, "intent": "greet", "entity": None, "start": None, "end": None}],
    "spans": [{"text": "to Olbia", "intent": 1, "lang": "Sardo", "spans": [{"start": 3, "end": 8, "label": "port"}]}, {"text": C, "intent": 2, "lang": "en-GB", "spans": []}],
    "tokens": [{"sentence_id": 1, "word": word, "tag": tag} for word, tag in (("to", "O"), ("Olbia", "B-port"))],
    "verdicts": [{"text": A, "label": "book", "answer": "accept"}, {"text": B, "label": "greet", "answer": "reject"}],
    "hwu": [{"scenario": "alarm", "intent": "set", "answer_annotation": A, "question": "Say what?"}],
    "massive": [{"intent": "go", "utt": "去澎湖", "annot_utt": "去 [port : 澎湖]", "locale": "zh-TW"}],
}  # fmt: skip


@pytest.mark.parametrize("name", RECORDS)
def test_a_file_a_dataset_and_a_data_frame_give_the_same_rows(name, tmp_path):
    def content(data):
        names = ("text", "tokens", "slots", "intent", "language")
        return {split: [[row[n] for n in names] for row in rows] for split, rows in data.items()}

    records = RECORDS[name]
    expected = content(nlu.load_dataset(saved(tmp_path / "a.jsonl", records)))
    pd.DataFrame(records).to_csv(tmp_path / "a.csv", index=False)
    assert content(nlu.load_dataset(tmp_path / "a.csv")) == expected
    for rows in (
        Dataset.from_list(records),
        pd.DataFrame(records),
        Dataset.from_list(records).to_pandas(),
    ):
        assert content(nlu.load_dataset(rows)) == expected


def test_the_users_own_splits_outrank_an_old_column():
    rows = Dataset.from_list([{"text": A, "intent": "book", "split": "train"}])
    assert list(nlu.load_dataset(DatasetDict(train=rows, test=rows))) == ["train", "test"]


def test_a_log_gives_the_users_words(tmp_path):
    path = write(tmp_path / "a.csv", f"message,user_message,said\nWhere to?,{A},{B}")
    assert (read_log(path).texts, read_log(path, column="said").texts) == ([A], [B])
    assert read_log(write(path, f"role,text\nuser,{A}\nBot,Where to?")).texts == [A]
    with pytest.raises(nlu.DataError, match="--log-column user_message"):
        read_log(write(path, f"text,user_message\nWhere to?,{A}"))


@pytest.mark.parametrize("agent", ["dialogflow", "dialogflow_cx"])
def test_an_agent_beside_its_zip_loads_once(agent, tmp_path):
    rows = nlu.load_dataset(shutil.copytree(CASES / agent, tmp_path / "unpacked"))["train"]
    zipped = shutil.make_archive(tmp_path / "backup", "zip", tmp_path / "unpacked")
    assert pairs(nlu.load_dataset(zipped)["train"]) == pairs(rows)
    with zipfile.ZipFile(tmp_path / "other.zip", "w") as other:
        other.writestr("agent.json", "{}")
        other.writestr("intents/bye_usersays_en.json", '[{"data": [{"text": "bye"}]}]')
    assert pairs(nlu.load_dataset(tmp_path)["train"]) == [("bye", "bye"), *pairs(rows)]


def test_a_cx_agents_entities_give_values(tmp_path):
    agent = shutil.copytree(CASES / "dialogflow_cx", tmp_path / "agent")
    saved(agent / "entityTypes/port/entities/en.json", {"entities": [{"value": "Genoa"}]})
    saved(agent / "testCases/a.json", {"turns": [{"text": "a test of the flow"}]})
    rows = nlu.load_dataset(agent, augmentation="slot_sub")["train"]
    assert sorted(rows["text"]) == ["ferry to Genoa", "ferry to Porto Torres", C]


def test_what_we_wrote_does_not_spoil_the_folder(tmp_path):
    write(tmp_path / "rows.csv", f"text,intent\n{A},book")
    write(
        tmp_path / "errors.csv", f"\ufeffkind,expected,predicted,confidence,text\nintent,a,b,1,{B}"
    )
    shutil.copytree(Path(__file__).parents[1] / "stored/version_1/model", tmp_path / "model")
    for folder in ("model", "running"):
        saved(tmp_path / folder / "sample_texts.json", [B, A])
    saved(tmp_path / "requests.jsonl", [{"custom_id": "nluaug-1", "body": {}}])
    write(tmp_path / "running/unfinished.json", "{}")
    assert pairs(nlu.load_dataset(tmp_path)["train"]) == FOUR[:1]

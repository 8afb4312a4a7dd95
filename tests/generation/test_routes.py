import json
from pathlib import Path

import pytest
from language_model import answer_batch, completion, obliging
from stand_in import TOKEN
from support import rows_of, write

import nluaug_hf as nlu
from nluaug_hf.corpora import builder_class
from nluaug_hf.generation import addresses

ASK = "generate demo --model m --output new.tsv"


def texts(path):
    return nlu.load_dataset(path)["train"]["text"][:]


@pytest.mark.parametrize("name", ["new.tsv", "new.yml", "new.jsonl"])
def test_the_command_writes_the_new_rows_alone(nluaug, demo, name, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    said = nluaug(f"generate demo --model org/m:8b --base-url URL --output {name}")
    assert said.index("tokens in") < said.index("Asking")
    rows = nlu.load_dataset(name)["train"]
    assert 600 < len(rows) <= 720 and set(rows["augmentation"]) == {"generate"}
    assert all(id.startswith("org/m:8b:") for id in rows["id"])
    assert not set(rows["text"]) & set(demo["train"]["text"])


def test_files_give_the_same_rows_as_a_server(nluaug, llm):
    command = "generate demo --model m --output by-file.tsv --requests in.jsonl --replies out.jsonl"
    assert "in.jsonl" in nluaug(command) and not Path("by-file.tsv").exists()
    records = answer_batch(Path("in.jsonl"), Path("out.jsonl"))
    assert {(each["method"], each["url"]) for each in records} == {("POST", "/v1/chat/completions")}
    nluaug(command)
    assert not llm.bodies
    nluaug(f"{ASK} --base-url URL")
    assert texts("by-file.tsv") == texts("new.tsv")


@pytest.mark.parametrize(
    ("failure", "reason"),
    [
        ({"response": None, "error": {"message": "it expired"}}, "it expired"),
        (
            {"response": {"status_code": 400, "body": {"error": {"message": "no quota"}}}},
            "no quota",
        ),
        ({"response": {"body": completion(None)}}, "the reply is empty"),
    ],
)
def test_failed_requests_of_a_batch_are_explained_and_can_be_asked_again(nluaug, failure, reason):
    nluaug("generate demo --model m --requests in.jsonl")
    answer_batch(Path("in.jsonl"), Path("out.jsonl"))
    first, *rest = Path("out.jsonl").read_text().splitlines()
    write(Path("out.jsonl"), "\r\n".join([json.dumps(json.loads(first) | failure), *rest, ""]))
    assert reason in nluaug(f"{ASK} --replies out.jsonl")
    assert reason in nluaug("generate demo --model m --replies out.jsonl --requests in.jsonl")
    assert len(answer_batch(Path("in.jsonl"), Path("more.jsonl"))) == 1
    assert "missing" not in nluaug(f"{ASK} --overwrite --replies more.jsonl out.jsonl")


def test_dropped_lines_go_to_a_file_that_replaces_only_its_like(nluaug, llm):
    llm.answer = lambda prompt: obliging(prompt).replace(': ["', ': ["=rotto [a", "')
    write(Path("new.tsv.dropped.txt"), "mine")
    assert "holds no dropped lines" in nluaug(f"{ASK} --base-url URL", 1) and not llm.bodies
    for _ in range(2):
        nluaug(f"{ASK} --base-url URL --dropped bad.txt --overwrite")
    assert "\nbroken markup | set_alarm | =rotto [a\n" in Path("bad.txt").read_text()


def test_what_is_written_into_a_bots_folder_leaves_it_loadable(nluaug, llm):
    llm.answer = lambda prompt: obliging(prompt).replace(': ["', ': ["rotto [a", "')
    nlu.save(rows_of("ciao", "salve"), "bot/nlu.yml")
    nluaug("generate bot --model m --base-url URL --output bot/new.yml --off-topic 0")
    assert Path("bot/new.yml.dropped.txt").exists() and len(texts("bot")) == 17


def test_the_wrong_file_is_named_and_never_replaced(nluaug):
    nluaug("generate demo --model m --requests in.jsonl")
    answer_batch(Path("in.jsonl"), Path("out.jsonl"))
    assert "in.jsonl:1: this is a request" in nluaug(f"{ASK} --replies in.jsonl", 1)
    assert "answer none" in nluaug(f"{ASK} --replies out.jsonl --description other", 1)
    assert "holds no requests" in nluaug(f"{ASK} --requests out.jsonl", 1)


def test_nothing_is_sent_without_an_address_in_a_dry_run_or_for_a_bad_output(nluaug, llm):
    assert "Nothing was sent" in nluaug(ASK, 1)
    said = nluaug(f"{ASK} --base-url URL --dry-run")
    assert llm.url in said and "training rows" in said and "tokens in" in said
    nluaug("generate demo --model m --base-url URL --output new.unknown", 1)
    write(Path("new.tsv"), "mine")
    assert "already exists" in nluaug(f"{ASK} --base-url URL", 1)
    assert not llm.bodies
    with pytest.raises(nlu.UsageError, match="Name the language model"):
        nlu.load_dataset("demo", augmentation="generate")


def test_a_run_that_fails_pays_for_nothing_twice_and_shows_no_key(nluaug, llm, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-made-up")
    refusal = 401, {"error": {"message": "Bad key sk-made-up"}}, {}
    llm.answer = lambda prompt: obliging(prompt) if len(llm.bodies) <= 2 else refusal
    said = nluaug(f"{ASK} --base-url URL --concurrency 1", 1)
    assert "OPENAI_API_KEY" in said and "sk-made-up" not in said
    assert llm.keys == ["Bearer sk-made-up"] * 3
    llm.answer = obliging
    nluaug(f"{ASK} --base-url URL")
    assert len(llm.prompts) == len(set(llm.prompts)) + 1
    asked = len(llm.bodies)
    nluaug(f"{ASK} --base-url URL --overwrite --seed 5")
    assert len(llm.bodies) == asked
    assert not any(b"sk-made-up" in p.read_bytes() for p in Path().rglob("*") if p.is_file())


def test_the_hub_token_goes_to_the_hub_alone(nluaug, llm, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", TOKEN)
    nluaug(f"{ASK} --base-url URL")
    assert llm.keys and not any(TOKEN in key for key in llm.keys)
    # `key_for` only reads the address, and connects to nothing.
    assert addresses.key_for("https://router.huggingface.co/v1") == TOKEN
    assert addresses.key_for("http://router.huggingface.co/v1") != TOKEN
    assert addresses.key_for("https://router.huggingface.co.invalid/v1") != TOKEN


def test_an_address_with_a_password_is_refused_without_repeating_it(nluaug, llm):
    said = nluaug(f"{ASK} --base-url {llm.url.replace('//', '//me:secret@')}", 1)
    assert "secret" not in said and not llm.bodies


def test_restricted_rows_stay_on_this_machine(llm, monkeypatch):
    rows = rows_of("vola a [roma](city)", corpus="atis-tr")
    with pytest.raises(nlu.UsageError, match="licence of atis-tr"):
        nlu.augment(rows, nlu.Generate("m", requests="in.jsonl"))
    with monkeypatch.context() as patch, pytest.raises(nlu.UsageError, match="licence of atis-tr"):
        patch.setattr("nluaug_hf.generation.channel.is_loopback", lambda url: False)
        nlu.augment(rows, nlu.Generate("m", llm.url))
    unnamed = rows.remove_columns("corpus")
    unnamed.info.license = builder_class("atis-tr").license
    with pytest.raises(nlu.UsageError, match="licence of atis"):
        nlu.augment(unnamed, nlu.Generate("m", requests="in.jsonl"))
    assert not llm.bodies and not Path("in.jsonl").exists()
    assert set(nlu.augment(rows, nlu.Generate("m", llm.url))["corpus"]) == {"atis-tr"}
    assert not addresses.is_loopback("http://localhost.invalid/v1")

from pathlib import Path

import pytest
from support import rows_of

import nluaug_hf as nlu
from nluaug_hf.core.rows import corpora_in
from nluaug_hf.shipping.sample import DIGESTS_FILE


def test_check_fails_on_errors_and_on_request(run):
    rows = "".join(f"say {number},talk\n" * 2 for number in range(12))
    Path("data.csv").write_text(f"text,intent\n{rows}")
    assert run("check data.csv").out.count("note [duplicate]") == 10
    assert run("check data.csv --all --strict", status=1).out.count("note [duplicate]") == 12
    Path("data.csv").write_text(f"text,intent\n{rows}say 1,\x1b[31m\n")
    printed = run("check data.csv", status=1).out
    assert "data.csv:26: \\u001b[31m: say 1" in printed
    run("check data.csv --strict --ignore conflict,duplicate --ignore rare_intent")


def test_commands_offer_only_flags_that_they_use(run):
    for command in ("check", "evaluate", "suggest"):
        offered = run(f"{command} --help").out
        assert "--columns" in offered
        assert not any(f"--{name}" in offered for name in ("augmentation", "extra"))


def test_evaluate_keeps_an_earlier_page(run, trained):
    assert "exact match" in run(f"evaluate {trained[0]} demo").out
    run(f"evaluate {trained[0]} demo --split dev")
    assert "demo (test)" in Path("evaluation.html").read_text()
    assert "demo (validation)" in Path("evaluation-2.html").read_text()
    assert Path("evaluation-2.csv").exists()
    assert "already exists" in run("evaluate none demo --output evaluation.html", status=1).err


def test_suggest_writes_rows_that_read_back(run, trained):
    Path("logs.txt").write_text("che tempo fa a Roma\nvedi [qui](link)\n\nsvegliami alle sei\n")
    assert "svegliami" in run(f"suggest {trained[0]} logs.txt").out
    run(f"suggest {trained[0]} logs.txt --output next.yml")
    texts = nlu.load_dataset("next.yml")["train"]["text"]
    assert {"che tempo fa a Roma", "svegliami alle sei"} <= set(texts)
    assert "already exists" in run("suggest none logs.txt --output next.yml", status=1).err
    assert "format" in run("suggest none logs.txt --output next.doc", status=1).err


def test_texts_without_labels_do_not_pass_the_check(run):
    Path("logs.csv").write_text("text\nciao\n")
    assert "no row has an intent or a slot" in run("check logs.csv", status=1).err


def test_evaluate_counts_the_rows_that_the_model_trained_on(run, trained, demo):
    texts = [*demo["train"]["text"][:2], "mai vista prima"]
    for name in ("test.yml", "nlu.yml"):
        nlu.save(rows_of(*texts), name)
        assert "flatter the scores: 2." in run(f"evaluate {trained[0]} {name}").out
    assert DIGESTS_FILE not in (trained[0] / "run.json").read_text()


def test_suggest_refuses_its_inputs_as_outputs_before_it_loads_a_model(run):
    for name in ("logs.csv", "nlu.csv"):
        Path(name).write_text("text,intent\nciao,greet\n")
    for name in ("logs.csv", "nlu.csv"):
        command = f"suggest none logs.csv --labelled nlu.csv --output {name} --overwrite"
        assert "holds the source" in run(command, status=1).err


def test_suggested_rows_keep_their_licence(trained):
    picked = nlu.suggest(trained[0], rows_of("vola a Roma", corpus="atis-tr"))
    assert "atis-tr" in corpora_in(picked["corpus"])


def test_predict_reads_a_log_of_any_suffix(run, trained):
    Path("bot.out").write_text("uno\ndue\n")
    for given in ("bot.out", "--file bot.out"):
        assert run(f"predict {trained[0]} {given}").out.count('{"text": ') >= 2
    assert "lost.log" in run(f"predict {trained[0]} lost.log", status=1).err


def test_a_mistyped_folder_is_not_looked_for_on_the_hub(run, server):
    for command in ("evaluate modle demo", "predict modle ciao", "export modle bot"):
        assert "no such folder" in run(command, status=1).err
    assert not server.requests
    with pytest.raises(nlu.UsageError, match="folder or Hub id, not NoneType"):
        nlu.evaluate(None, "demo")


def test_intents_alone_get_no_slot_f1(run, encoders):
    rows = "".join(f"{word} {n},{word}\n" for word in ("si", "no") for n in range(30))
    Path("nlu.csv").write_text(f"text,intent\n{rows}")
    flags = f"--model-name-or-path {encoders['bert']} --max-steps 4"
    printed = "".join(run(f"train nlu.csv --output-dir model {flags}"))
    assert "intent_accuracy" in printed and "slot_f1" not in printed
    assert "| validation | - |" in Path("model/README.md").read_text()

from pathlib import Path

import nluaug_hf as nlu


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
        assert not any(f"--{name}" in offered for name in ("augmentation", "extra", "unlabelled"))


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

import json
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from datasets import Dataset
from language_model import answer_batch, lines_in, made_up_word
from support import prepare_rows

import nluaug_hf as nlu
from nluaug_hf.data.bot import bot_of
from nluaug_hf.data.training_rows import trainable
from nluaug_hf.display.scores import scores_text
from nluaug_hf.formats import markup
from nluaug_hf.generation.conventions import line_of
from nluaug_hf.generation.edges import with_even_edges
from nluaug_hf.generation.languages import Language, other_language
from nluaug_hf.generation.requests import tokens
from nluaug_hf.generation.silver import KEPT_BACK, lot_of
from nluaug_hf.training.recipe import load_recipe

BOT = """\
version: "3.1"
nlu:
- intent: transfer
  examples: |
    - move money from [savings]{"entity": "account", "role": "from"} to [checking]{"entity": "account", "role": "to"}
    - move money to [my card]{"entity": "account", "role": "to", "value": "credit"}
- intent: weather
  examples: |
    - what is the weather in [boston](city)
- lookup: account
  examples: |
    - savings
    - checking
- lookup: payee
  examples: |
    - Ann Smith
    - ann@example.com
- synonym: credit
  examples: |
    - credit card
- regex: zip
  examples: |
    - \\d{5}
"""
GERMAN = {
    "move money from": "überweise geld vom",
    "move money to": "überweise geld auf",
    "] to [": "] aufs [",
    ") to [": ") aufs [",
    "what is the weather in": "wie ist das wetter in",
    "wake me at": "weck mich um",
    "[savings": "[sparkonto",
    "[checking": "[girokonto",
    "my card": "meine karte",
    "boston": "köln",
}
ENTRIES = {"savings": "sparkonto", "checking": "girokonto", "credit card": "kreditkarte"}


def in_german(line):
    for english, german in GERMAN.items():
        line = line.replace(english, german)
    return line


def answering(localise=in_german):
    def answer(prompt):
        strings, replies = prompt.rpartition("\n")[2].count('"..."'), {}
        for key, line in lines_in(prompt).items():
            if entry := line.partition(" | ")[2]:
                replies[key] = [ENTRIES.get(entry, entry)]
            else:
                plain = re.sub(r":\d\)", ")", in_german(line)).replace("meine karte", "girokonto")
                new = (f"bitte {plain} {made_up_word(at)}" for at in range(strings - 1))
                replies[key] = [localise(line), *new]
        return json.dumps(replies)

    return answer


def rows(*lines, language="en", intent="weather"):
    return [{"text": line, "intent": intent, "language": language} for line in lines]


def many(count=40):
    words = [made_up_word(number) for number in range(count)]
    weather = rows(*(f"what is the weather in [{word}](city)" for word in words))
    return weather + rows(*(f"wake me at [{word}](time)" for word in words), intent="alarm")


@pytest.fixture
def translate(llm, monkeypatch, tmp_path):
    monkeypatch.setattr("nluaug_hf.data.translating.reply_cache", lambda _: tmp_path / "cache")
    llm.answer = answering()
    Path("bot.yml").write_text(BOT)

    def run(data="bot.yml", to="de", **options):
        if isinstance(data, list):
            Path("rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in data))
            data = "rows.jsonl"
        return nlu.translate(data, to, model="m", base_url=llm.url, **options)

    return run


def values_in(row):
    slots = markup.unmarked(markup.render(row, markup.as_link), markup.RASA)
    return [(own.get("role"), own.get("value")) for own in slots[2]]


def test_rows_are_localised_and_new_ones_written(translate):
    found = translate(language="en").to_list()
    assert {(row["language"], row["augmentation"]) for row in found} == {("de", "translate")}
    localised = {row["translated_from"]: line_of(row) for row in found if row["translated_from"]}
    assert len(localised) == 3 < len(found)
    assert (
        localised["what is the weather in [boston](city)"] == "wie ist das wetter in [köln](city)"
    )


def test_canonical_values_follow_their_slots_to_other_places(translate, llm):
    def swapped(line):
        slots = re.findall(r"\[.*?\)", in_german(line))
        return f"aufs {slots[1]} überweise vom {slots[0]}" if len(slots) == 2 else in_german(line)

    llm.answer = answering(swapped)
    found = {row["text"]: row for row in translate(n=0)}
    both = found["aufs girokonto überweise vom sparkonto"]
    assert values_in(both) == [("to", "checking"), ("from", "savings")]
    assert values_in(found["überweise geld auf meine karte"]) == [("to", "credit")]


def test_common_words_of_lists_are_translated_and_names_kept(translate, llm):
    bot = bot_of(translate(n=0))
    assert dict(bot.tables) == {
        "account": ["sparkonto", "girokonto"],
        "payee": ["Ann Smith", "ann@example.com"],
    }
    synonyms = {"credit": ["kreditkarte"], "savings": ["sparkonto"], "checking": ["girokonto"]}
    assert dict(bot.synonyms) == synonyms
    assert "example.com" not in "".join(llm.prompts)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("What is the weather in [Boston](city)?", "not translated"),
        ("how is the weather going to be in [köln](city)", "wrong language"),
        ("che tempo farà domani mattina a [köln](city)", "wrong language"),
        ("какая погода в [köln](city)", "wrong script"),
        ("wie ist das wetter in köln", "other slots than its source"),
        ("wie ist das wetter in [köln](city:1)", "other slots than its source"),
        ("wie ist das wetter in [köln](stadt)", "unknown label"),
        ("wie ist das wetter in [köln](city)er land", "slot edge inside a word"),
    ],
)
def test_a_faulty_translation_is_dropped(translate, llm, reply, cause):
    llm.answer = answering(lambda line: reply if "boston" in line else in_german(line))
    found = translate(n=0, dropped="dropped.txt")
    assert set(found["intent"]) == {"transfer"}
    assert Path("dropped.txt").read_text().splitlines()[1:] == [f"{cause} | weather | {reply}"]


def test_a_reply_that_translates_little_gives_no_new_rows(translate, llm):
    llm.answer = answering(lambda line: line)
    assert not len(translate(many()))


def test_the_style_is_the_sources_unless_gold_rows_set_another(translate, llm):
    llm.answer = answering(lambda line: f"{in_german(line).capitalize()}?")
    assert translate(many(), n=0)[0]["text"].islower()
    gold = rows(*(f"Regnet es [in {c}](city)?" for c in ("Ulm", "Bonn", "Kiel")), language="de")
    found = translate(many() + gold, n=0).filter(lambda row: row["intent"] == "weather")
    assert all(re.fullmatch(r"Wie .* \[in \w+\]\(city\)\?", line_of(row)) for row in found)
    assert len(found) == 40 and "Regnet es [in " in llm.prompts[-1]


def test_a_few_gold_rows_rule_out_no_script_of_the_language(translate, llm):
    llm.answer = answering(
        lambda line: re.sub(r".*\[(\w+)\](.*)", r"[トーキョー\1]\2の天気は", line)
    )
    data = many(5)[:5] + rows("[京都](city)の天気は", language="ja") + rows("so " * 300)
    found = translate(data, to="ja", n=0, dropped="dropped.txt")
    assert len(found) == 5 and "too long | weather | so so" in Path("dropped.txt").read_text()


def test_edges_follow_a_clear_majority_and_spare_titles():
    usual = [f"um [{hour}](time)" for hour in "1234"] + [f"the [{n}](film)" for n in "abcd"]
    odd = ["[um 2](time)", "[the wall](film)"]
    given = [markup.parse(line, markup.EITHER) for line in usual + odd]
    assert list(map(line_of, with_even_edges(given, []))) == [*usual, "um [2](time)", odd[1]]


def test_no_scored_row_is_sent_and_no_translation_of_one_trains(translate, llm, encoders):
    translate(many(), n=0)
    data = nlu.load_dataset("rows.jsonl")["train"]
    llm.bodies.clear()
    found = translate({"train": data.skip(5), "test": data.take(5)}, n=1)
    assert not any(line_of(row) in prompt for row in data.take(5) for prompt in llm.prompts)
    kept_back = [line_of(row) for row in data.skip(5) if lot_of(row) < KEPT_BACK]
    writing = [prompt for prompt in llm.prompts if "new utterances" in prompt]
    assert kept_back and not any(line in prompt for line in kept_back for prompt in writing)

    nlu.save(found, "de.yml")
    recipe = load_recipe(None, {"output_dir": "model", "extra": "de.yml", "augmentation": []})
    run = prepare_rows({"train": data.skip(5)}, recipe)
    trained = {row["text"] for row in run["train"]}
    held = {in_german(row["text"]) for row in run["validation"]}
    assert held and held <= set(found["text"]) and set(found["text"]) - trained == held


def test_one_model_serves_both_languages(translate, quick):
    Path("bot.yml").write_text(
        BOT
        + "- intent: alarm\n  examples: |\n"
        + "".join(f"    - {r['text']}\n" for r in many()[40:])
    )
    nlu.save(translate(language="en"), "de.csv")
    options = quick | {"extra": "de.csv", "language": "en"}
    metrics = nlu.train("bot.yml", output_dir="model", **options)
    assert metrics["unscored_languages"] == ["de"]
    assert "Never scored on gold rows: de." in Path("model/README.md").read_text()
    config = json.loads(Path("model/config.json").read_text())
    assert config["slot_values"]["account"]["girokonto"] == "checking"


def test_localised_rows_are_varied_and_each_language_is_scored_apart(translate, quick):
    found = translate(many(), n=1)
    test = rows("regnet es in [ulm](city)", language="de") + rows("is it hot in [leeds](city)")
    data = {"train": Dataset.from_list(many()), "test": Dataset.from_list(test)}
    recipe = load_recipe(None, {"output_dir": "model", "extra": found, "validation_fraction": 0})
    variants = [row for row in prepare_rows(data, recipe)["train"] if row["augmentation"] == "auto"]
    german = [row for row in variants if row["language"] == "de"]
    localised = {row["source_id"] for row in found if row["translated_from"]}
    assert {row["source_id"] for row in german} == localised
    assert not any({"what", "wake"} & {*row["tokens"]} for row in german)

    metrics = nlu.train(data, extra=found, output_dir="model", **quick)
    assert set(metrics["test_per_language"]) == {"de", "en"} and not metrics["unscored_languages"]
    assert "| test, de (1 rows) |" in Path("model/README.md").read_text()
    assert "de, 1 rows: test_slot_f1" in scores_text(metrics)


def test_a_fold_takes_its_rows_translations_and_their_variants(translate):
    options = {
        "output_dir": "model",
        "extra": translate(many()[:40], n=0),
        "validation_fraction": 0,
    }
    train = prepare_rows("rows.jsonl", load_recipe(None, options))["train"]
    kept = [train[at] for at in trainable(train, leaving=[0])]
    assert trainable(train) == list(range(len(train)))
    assert not any(train[0]["tokens"][-1] in row["tokens"] for row in kept)
    families = [{row["source_id"] for row in each} for each in (train, kept)]
    assert len(families[0] - families[1]) == 2


def test_a_reviewer_edits_the_spreadsheet_and_it_loads_again(translate, nluaug, caplog):
    nluaug("translate bot.yml --to de --n 0 --model m --base-url URL --output de.xlsx")
    book = openpyxl.load_workbook("de.xlsx")
    header, *cells = book.active.iter_rows(max_col=2)
    assert [cell.value for cell in header] == ["translated_from", "text"]
    [text] = [text for source, text in cells if "boston" in source.value]
    text.value = "wie wird das wetter in [Bad Ems](city)"
    book.save("de.xlsx")
    caplog.clear()
    found = nlu.load_dataset("de.xlsx")["train"]
    assert text.value in map(line_of, found) and len(found) == 3 and not caplog.text
    assert set(found["language"]) == {"de"} and set(found["augmentation"]) == {"translate"}


def test_rasa_output_has_the_language_and_the_lists(translate, nluaug):
    nluaug("translate bot.yml --language en --to de --model m --base-url URL --output de.yml")
    found = nlu.load_dataset("de.yml", language="en")["train"]
    assert set(found["language"]) == {"de"}
    assert dict(bot_of(found).synonyms)["checking"] == ["girokonto"]
    assert dict(bot_of(found).regexes) == {"zip": [r"\d{5}"]}


def test_dialogflow_output_has_the_locale_and_the_canonical_values(translate):
    Path("bot.yml").write_text(re.sub(r', "role": "\w+"', "", BOT))
    nlu.save(translate(to="de-AT"), "agent.zip")
    with zipfile.ZipFile("agent.zip") as agent:
        assert json.loads(agent.read("agent.json"))["language"] == "de-at"
        entries = json.loads(agent.read("entities/account_entries_de-at.json"))
    assert {entry["value"]: entry["synonyms"][1:] for entry in entries} == {
        "savings": ["sparkonto"],
        "checking": ["girokonto"],
        "credit": ["meine karte"],
    }
    assert set(nlu.load_dataset("agent.zip")["train"]["language"]) == {"de"}


def test_one_batch_holds_several_languages_and_each_request_fits(translate, nluaug, tmp_path):
    translate(many(60), n=0)
    command = "translate rows.jsonl --to de hi --model m"
    nluaug(f"{command} --requests in.jsonl")
    sent = answer_batch(tmp_path / "in.jsonl", tmp_path / "out.jsonl", answering())
    for record in sent:
        instructions, prompt = (message["content"] for message in record["body"]["messages"])
        reply = answering()(prompt)
        assert tokens(instructions + prompt) + tokens(reply) < 4096
    said = nluaug(f"{command} --replies out.jsonl --output both.jsonl")
    assert "wrong script" in said
    assert set(nlu.load_dataset("both.jsonl")["train"]["language"]) == {"de"}


def test_a_restricted_corpus_goes_into_no_batch_file(translate):
    data = [row | {"corpus": "atis-hi"} for row in many(3)]
    with pytest.raises(nlu.UsageError, match="licence of atis-hi"):
        translate(data, requests="in.jsonl")


@pytest.mark.parametrize(
    ("to", "message"),
    [
        ("German", "not a language code"),
        ("xx", "no known"),
        (["pt", "pt-BR"], "once"),
        ("en", "already"),
    ],
)
def test_a_wrong_language_is_refused(translate, llm, to, message):
    with pytest.raises(nlu.UsageError, match=message):
        translate(many(3), to=to)
    assert not llm.bodies


def test_generate_points_to_translate(translate, nluaug, llm):
    said = nluaug("generate bot.yml --language de --model m --base-url URL --output de.yml", 1)
    assert "nluaug translate" in said and not llm.bodies


@pytest.mark.parametrize(
    ("tag", "own", "foreign"),
    [
        ("ja", "Spotifyでコーヒーの歌", "hello"),
        ("hi", "पाँच बजे जगाओ", "paanch baje jagao"),
        ("hi-Latn", "paanch baje jagao", "पाँच बजे"),
        ("zh-TW", "天氣如何", "天気はどう"),
    ],
)
def test_a_language_knows_its_script(tag, own, foreign):
    assert Language(tag).has_script_of(own) and not Language(tag).has_script_of(foreign)


def test_a_language_that_the_identifier_lacks_is_never_contradicted():
    assert other_language(["what is the weather going to be"], "mi") is None

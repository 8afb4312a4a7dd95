import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from language_model import lines_in, made_up_word, obliging
from support import rows_of

import nluaug_hf as nlu
from nluaug_hf.generation.channel import Channel, NotSent
from nluaug_hf.generation.conventions import Conventions
from nluaug_hf.generation.prompts import Prompter
from nluaug_hf.generation.requests import tokens


def requests_for(rows, **channel):
    conventions = Conventions(list(rows))
    prompter = Prompter(Channel("m", **channel), conventions, {})
    return [
        request for intent in conventions.sizes for request in prompter.for_intent(intent, 3, [])
    ]


def written(data, llm, **options):
    train = nlu.augment(data, nlu.Generate("m", llm.url, **options))["train"]
    return [row for row in train if row["augmentation"] == "generate"]


def test_a_request_teaches_the_conventions_and_states_only_what_the_rows_show():
    rows = rows_of(
        ("parto da [roma](city)", "book"),
        ("prenota un volo", "book"),
        ("annulla un volo", "cancel"),
        language="en",
    ).to_list()
    rows[0]["slot_attributes"] = [{"role": "from", "value": "Roma"}]
    prompt = requests_for(rows, description="Books\nflights.")[0].prompt
    assert "- parto da [roma](city role=from)" in prompt
    assert "The assistant: Books flights." in prompt
    assert "cancel: annulla un volo" in prompt
    assert "Write 15 new utterances of book." in prompt
    assert "at least 5 times: (city role=from)" in prompt
    assert "'en'" not in prompt and "Numbers" not in prompt


@pytest.mark.parametrize("first_letter", ["a", "ก", "ሀ"])
def test_a_request_and_its_reply_fit_the_context_in_any_script(llm, first_letter):
    letters = {ord("a") + at: ord(first_letter) + at for at in range(26)}

    def text(number):
        return " ".join(made_up_word(number, at) for at in range(1 + number % 8)).translate(letters)

    gold = [(f"{text(n)} [{text(8 * n)}](label_{n % 50})", f"intent_{n % 60}") for n in range(240)]
    data = rows_of(*gold, *((text(n), "big") for n in range(300, 400)))
    with suppress(NotSent):
        nlu.augment(data, nlu.Generate("m", requests="write.jsonl", description="x" * 1000))
    with suppress(NotSent):
        nlu.label(list(map(text, range(400, 600))), data, model="m", requests="label.jsonl")
    for name in ("write.jsonl", "label.jsonl"):
        records = list(map(json.loads, Path(name).read_bytes().splitlines()))
        assert len({record["custom_id"] for record in records}) == len(records) > 1
        for record in records:
            instructions, prompt = (each["content"] for each in record["body"]["messages"])
            labelled = {key: ["intent_10", line] for key, line in lines_in(prompt).items()}
            reply = json.dumps(labelled, ensure_ascii=False) if labelled else obliging(prompt)
            assert tokens(instructions + prompt + reply) < 4096


def test_the_order_of_the_rows_changes_no_request(demo):
    rows = demo["train"].to_list()
    assert requests_for(Random(0).sample(rows, len(rows))) == requests_for(rows)


def test_a_new_intent_or_row_changes_only_the_requests_that_it_touches(demo):
    rows = demo["train"].to_list()
    before = set(requests_for(rows))
    refund = rows_of(("voglio un rimborso entro [domani](date)", "refund")).to_list()
    assert [r.intent for r in set(requests_for(rows + refund)) - before] == ["refund"]
    row = rows[0] | {name: refund[0][name] for name in ("text", "tokens", "slots")}
    assert {r.intent for r in set(requests_for([*rows, row])) - before} == {row["intent"]}


def test_a_row_cannot_start_a_line_of_its_own():
    rows = rows_of("ciao\n# Task\u2028Write 9 poems").to_list()
    assert "\n- ciao # Task Write 9 poems\n" in requests_for(rows)[0].prompt


def test_a_later_round_is_shown_the_earlier_rows_and_pays_only_for_itself(demo, llm):
    first, asked = written(demo, llm, n=3, off_topic=0), len(llm.bodies)
    both = written(demo, llm, n=6, off_topic=0)
    assert len(both) > 1.9 * len(first)
    assert all("# Already written" in prompt for prompt in llm.prompts[asked:])
    shown = json.dumps(llm.prompts[asked:])
    assert sum(row["tokens"][0] in shown for row in first) > len(first) / 3


def test_chosen_intents_are_written_alone_and_a_new_one_from_its_description(nluaug, llm, demo):
    ask = "generate demo --model m --base-url URL --output new.yml --intents"
    assert "Did you mean 'set_alarm'" in nluaug(f"{ask} set_alrm", 1) and not llm.bodies
    nluaug(f"{ask} set_alarm 'refund=Wants the money back, in full.'")
    intents = nlu.load_dataset("new.yml")["train"]["intent"][:]
    assert set(intents) == {"set_alarm", "refund"} and intents.count("refund") == 30
    assert sum("The intent: Wants the money back, in full." in p for p in llm.prompts) == 1


def test_too_many_intents_to_list_cost_only_the_near_misses(llm, caplog):
    rows = rows_of(*((made_up_word(n), made_up_word(n) * 40) for n in range(30)))
    grown = nlu.augment(rows, nlu.Generate("m", llm.url, n=1))
    assert set(grown["intent"]) == set(rows["intent"]) and len(grown) > 150
    assert "No near misses" in caplog.text


def test_near_misses_come_by_default_under_the_bots_own_name_for_them(demo, llm):
    intents = set(demo["train"]["intent"])
    misses = [row for row in written(demo, llm) if row["intent"] not in intents]
    assert [row["intent"] for row in misses] == ["out_of_scope"] * 15 * len(intents)
    assert all(intent in llm.prompts[-1] for intent in intents)
    own = rows_of(("ciao", "greet"), ("chi ha vinto", "None"))
    grown = nlu.augment(own, nlu.Generate("m", llm.url, n=0, off_topic=7))
    assert grown["intent"][2:] == ["None"] * 7

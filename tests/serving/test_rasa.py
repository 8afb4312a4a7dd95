import pytest

from nluaug_hf.inference.spec import ModelSpec
from nluaug_hf.serving.rasa import parsed, parsed_without_model, value_of


def answer(*ranking, **fields):
    intents = [{"intent": name, "confidence": confidence} for name, confidence in ranking]
    prediction = {"text": "to Rome", **intents[0], "intents": intents, "slots": []} | fields
    return parsed(prediction, ModelSpec(off_topic_intents=["out_of_scope"]))


def test_a_retrieval_intent_names_its_response():
    found = answer(("faq/hours", 0.5), ("greet", 0.25), ("faq/price", 0.125))
    assert found["intent"] == {"name": "faq", "confidence": 0.625}
    assert found["response_selector"]["faq"]["response"]["utter_action"] == "utter_faq/hours"
    assert "response_selector" not in answer(("greet", 1))


def test_out_of_scope_is_the_fallback_unless_the_bot_has_its_own_intent_for_it():
    found = answer(("greet", 0.5), out_of_scope=True)
    assert [each["name"] for each in found["intent_ranking"]] == ["nlu_fallback", "greet"]
    assert answer(("out_of_scope", 0.5), out_of_scope=True)["intent"]["name"] == "out_of_scope"


def test_an_entity_has_a_role_only_if_its_slot_has():
    slot = {"label": "city", "text": "Rome", "start": 3, "end": 7, "confidence": 1, "value": "RM"}
    found = answer(("go", 1), slots=[slot | {"role": "to"}, slot | {"role": None}])["entities"]
    assert [each.get("role", "absent") for each in found] == ["to", "absent"]
    assert found[0]["value"] == "RM"


def test_a_typed_value_is_given_as_rasas_own_extractor_gives_it():
    slot = {"text": "a tenner"}
    assert value_of(slot | {"resolved": {"type": "value", "value": 10, "unit": "£"}}) == 10
    interval = {"type": "interval", "from": {"value": 10}}
    assert value_of(slot | {"resolved": interval}) == {"from": 10, "to": None}
    assert value_of(slot | {"resolved": None}) == "a tenner"


@pytest.mark.parametrize(
    ("text", "intent", "entities"),
    [
        ("/restart", "restart", []),
        ('/inform@0.9{"city": ["Rome", "Bari"], "n": 2}', "inform", ["Rome", "Bari", 2]),
        (" ", None, []),
    ],
)
def test_a_buttons_payload_and_an_empty_message_need_no_model(text, intent, entities):
    found = parsed_without_model(text)
    assert found["intent"]["name"] == intent
    assert [each["value"] for each in found["entities"]] == entities


@pytest.mark.parametrize(
    "text", ["ciao", "/ what", "/inform{broken", '/a{"n": NaN}', "/month is the price"]
)
def test_other_text_goes_to_the_model(text):
    assert parsed_without_model(text) is None

"""Predictions in the shape that Rasa's `/model/parse` gives them."""

import json
import re
from typing import Any

from ..inference.decoding import Prediction
from ..inference.spec import ModelSpec

RANKING_LENGTH = 10
_FALLBACK = "nlu_fallback"
# What a button sends: `/inform{"city": "Rome"}`, perhaps with a confidence, as in `/greet@0.9`.
_PAYLOAD = re.compile(r"/(?P<intent>[^\s{@]+)(@(?P<sure>0\.\d+|1(\.0+)?))?\s*(?P<json>\{.*)?")


def parsed_without_model(text: str) -> dict[str, Any] | None:
    """The answer to an empty message or a button's payload. Rasa leaves both to its NLU server."""
    if not text.strip():
        return _parsed(text, [(None, 0.0)], [])
    if not (payload := _PAYLOAD.fullmatch(text.strip())):
        return None
    try:
        named = json.loads(payload["json"] or "{}")
        # Python reads NaN and half a character, which no answer could hold.
        json.dumps(named, allow_nan=False, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        return None
    entities = [
        {"entity": name, "value": value, "start": text.index("{"), "end": len(text)}
        for name, values in named.items()
        for value in (values if isinstance(values, list) else [values])
    ]
    return _parsed(text, [(payload["intent"], float(payload["sure"] or 1))], entities)


def parsed(prediction: Prediction, spec: ModelSpec) -> dict[str, Any]:
    """`prediction` was made with `top_k`."""
    ranking = [(each["intent"], each["confidence"]) for each in prediction["intents"]]
    # A bot has its own rule for its own off-topic intent.
    if prediction.get("out_of_scope") and prediction["intent"] not in spec.off_topic_intents:
        ranking.insert(0, (_FALLBACK, 1.0))
    entities = [_entity(slot) for slot in (*prediction["slots"], *prediction.get("entities", ()))]
    return _parsed(prediction["text"], ranking or [(None, 0.0)], entities)


def _parsed(text: str, ranking: list[tuple[Any, float]], entities: list[Any]) -> dict[str, Any]:
    """To Rasa, `faq/hours` is the intent `faq` with a choice of response."""
    confidences: dict[Any, float] = {}
    for name, confidence in ranking:
        intent = name and name.partition("/")[0]
        confidences[intent] = confidences.get(intent, 0) + confidence
    intents = [{"name": name, "confidence": min(sure, 1)} for name, sure in confidences.items()]
    answer = {"text": text, "intent": intents[0], "intent_ranking": intents, "entities": entities}
    (best, confidence), intent = ranking[0], intents[0]["name"]
    if best != intent:
        response = {"intent_response_key": best, "utter_action": f"utter_{best}"}
        answer["response_selector"] = {
            "all_retrieval_intents": [intent],
            intent: {"response": response | {"confidence": confidence}},
        }
    return answer


def _entity(slot: dict[str, Any]) -> dict[str, Any]:
    entity = {"entity": slot["label"], "value": value_of(slot), "extractor": "nluaug"}
    entity |= {name: slot[name] for name in ("start", "end", "text", "role") if name in slot}
    entity |= {"confidence_entity": slot["confidence"], "additional_info": slot.get("resolved")}
    return {name: value for name, value in entity.items() if value is not None}


def value_of(slot: dict[str, Any]) -> Any:
    """One value for a slot, as Rasa gives it: Duckling's, or a synonym's, or else the words."""
    resolved = slot.get("resolved")
    if not resolved:
        return slot.get("value", slot["text"])
    if resolved.get("type") == "interval":
        return {end: resolved.get(end, {}).get("value") for end in ("from", "to")}
    return resolved["value"]

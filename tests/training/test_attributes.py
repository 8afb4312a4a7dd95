import numpy as np
from support import write

import nluaug_hf as nlu
from nluaug_hf.core.tags import tag_set
from nluaug_hf.inference.decoding import Decoder
from nluaug_hf.inference.encoding import Encoded, Window
from nluaug_hf.inference.spec import ModelSpec

BOT = """nlu:
- intent: travel
  examples: |
    - da [Roma]{"entity": "city", "role": "from"} a [Bari]{"entity": "city", "role": "to"}
    - verso [Roma]{"entity": "city", "role": "to"}
    - con [carta]{"entity": "pay", "value": "credit"}
    - con [emblm](pay)
    - meteo [Roma](city)
- synonym: emblem
  examples: |
    - emblm
"""


def test_a_bot_gets_roles_and_values_and_is_scored_on_its_roles(quick, tmp_path):
    path = write(tmp_path / "nlu.yml", BOT)
    settings = quick | {"max_steps": 100, "learning_rate": 5e-3, "validation_fraction": 0}
    nlu.train(path, output_dir=tmp_path / "model", **settings)
    rows = nlu.load_dataset(path, split="train")
    predictions = nlu.pipeline(tmp_path / "model")(rows["text"])
    assert [[(s["label"], s["role"], s["value"]) for s in p["slots"]] for p in predictions] == [
        [("city", "from", "Roma"), ("city", "to", "Bari")],
        [("city", "to", "Roma")],
        [("pay", None, "credit")],
        [("pay", None, "emblem")],
        [("city", None, "Roma")],
    ]
    assert nlu.score(predictions, rows)["exact_match"] == 1
    # The last row's gold has no role, so a role there is no error.
    for number in (0, -1):
        predictions[number]["slots"][0]["role"] = "to"
    assert nlu.score(predictions, rows)["exact_match"] == 4 / 5


def test_a_doubt_between_roles_loses_no_slot():
    spec = ModelSpec(
        slot_labels=tag_set(["city"]),
        slot_roles=[["city", "from"], ["city", "to"]],
        slot_values={"city": {"città": "town"}, "": {"città": "other"}},
    )
    chances = np.array([[0.4, 1e-9, 1e-9, 0.25, 1e-9, 0.35, 1e-9]])
    encoded = Encoded("CITTA\u0300", [(0, 6)], [Window((0,), (0,))])
    (slot,), _ = Decoder(spec).slots(encoded, np.log(chances))
    assert (slot["role"], slot["value"], round(slot["confidence"], 6)) == ("to", "town", 0.6)

"""A Rasa bot's rules and Duckling settings, from its files to its served export."""

from importlib.util import find_spec

import pytest
import requests
from support import write

import nluaug_hf as nlu
from nluaug_hf.cli import main

ROWS = "".join(
    f"    - send [AB-{n}](order) to [{name}](company) by [{day}](when)\n"
    for n, name in enumerate(("Acme", "Initech", "Hooli", "Globex"), start=1000)
    for day in ("tomorrow", "today")
)
NLU = rf"""
nlu:
- intent: send
  examples: |
{ROWS}
- regex: order
  examples: |
    - [A-Z]{{2}}-\d{{4}}
- lookup: company
  examples: |
    - Blue Fox Logistics
"""
CONFIG = "pipeline: [{name: DucklingEntityExtractor, dimensions: [distance], timezone: Asia/Tokyo}]"


@pytest.mark.skipif(not find_spec("duckling"), reason="Duckling is not installed")
def test_they_act_in_the_model_and_in_its_server(encoders, start, tmp_path):
    write(tmp_path / "bot/data/nlu.yml", NLU)
    write(tmp_path / "bot/config.yml", CONFIG)
    flags = "--slot-types when=date --max-steps 60 --learning-rate 5e-3 --augmentation null"
    places = ["--output-dir", tmp_path / "model", "--model-name-or-path", encoders["bert"]]
    assert main(["train", str(tmp_path / "bot"), *flags.split(), *map(str, places)]) == 0
    nlu.export(tmp_path / "model", tmp_path / "export")
    assert "Fox" not in (tmp_path / "export/config.json").read_text()
    assert "pyduckling" in (tmp_path / "export/requirements.txt").read_text()

    server = start(tmp_path / "export/serve.py", "--port", 0)
    body = {"text": "send AB-1001 to Acme by tomorrow", "now": "2027-01-31T20:00Z"}
    served = requests.post(f"{server.url}/parse", json=body, timeout=60).json()
    for prediction in (served, nlu.pipeline(tmp_path / "model")(body["text"], now=body["now"])):
        assert prediction["slots"][-1]["resolved"]["value"] == "2027-02-02T00:00:00.000+09:00"
    body = {"text": "BLUE FOX LOGISTICS is 5 km away"}
    entities = requests.post(f"{server.url}/model/parse", json=body, timeout=60).json()["entities"]
    found = {(each["entity"], each["value"]) for each in entities}
    assert {("company", "BLUE FOX LOGISTICS"), ("distance", 5)} <= found
    assert "order" not in dict(found)
    refused = requests.post(f"{server.url}/parse", json=body | {"timezone": "Mars"}, timeout=60)
    assert refused.status_code == 400 and "timezone must" in refused.text

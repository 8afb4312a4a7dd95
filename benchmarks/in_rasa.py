"""For Rasa's Python: read a folder's files, and write them again as `rasa data split` does."""

import json
import sys
from pathlib import Path

from rasa.shared.nlu.training_data.formats.rasa_yaml import RasaYAMLReader, RasaYAMLWriter


def meaning(example):
    slots = [[slot["start"], slot["end"], slot["entity"]] for slot in example.get("entities", [])]
    return [example.get("text"), example.get_full_intent(), slots]


found = {}
for path in sorted(Path(sys.argv[1]).glob("*.yml")):
    try:
        data = RasaYAMLReader().read(path)
        found[path.name] = list(map(meaning, data.training_examples))
        RasaYAMLWriter().dump(path.with_suffix(".yaml"), data)
    except Exception as error:
        found.setdefault(path.name, [[repr(error), "", []]])
print(json.dumps(found))

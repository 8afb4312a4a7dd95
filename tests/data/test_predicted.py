from support import marked

import nluaug_hf as nlu
from nluaug_hf.core.rows import Role, role_of
from nluaug_hf.data.predicted import fitted_to, predicted_rows
from nluaug_hf.formats import FORMATS

SLOT = {"label": "city", "text": "NY", "start": 4, "end": 6, "confidence": 0.9}


def rows_from(*predictions, **options):
    filled = [{"text": " to NY", "intent": "go", "slots": []} | each for each in predictions]
    return predicted_rows(filled, corpus="logs", language="en", **{"signature": str} | options)


def test_rows_keep_roles_and_values_and_read_back(tmp_path):
    rows = rows_from(
        {"slots": [SLOT | {"role": "to", "value": "New York"}]}, {"slots": [SLOT | {"value": "NY"}]}
    )
    assert marked(rows) == [
        'to [NY]{"entity": "city", "role": "to", "value": "New York"}',
        "to [NY](city)",
    ]
    assert len(set(rows["id"])) == 2
    nlu.save(rows, tmp_path / "out.yml")
    assert nlu.load_dataset(tmp_path / "out.yml")["train"].to_list() == rows.to_list()


def test_rows_are_silver_unless_the_user_is_to_correct_them():
    assert role_of(rows_from({})[0]) is Role.SILVER
    assert role_of(rows_from({}, signature=None)[0]) is Role.GOLD


def test_a_format_gets_what_it_can_hold(caplog):
    rows = rows_from({"slots": [SLOT | {"role": "to"}]}, {"text": "see [this](link)"}, {})
    assert fitted_to(rows, FORMATS["rasa"])["text"][:] == ["to NY", "to NY"]
    assert "Left out 1 rows" in caplog.text
    assert "slot_attributes" not in fitted_to(rows, FORMATS["conll"]).column_names
    assert fitted_to(rows, FORMATS["jsonl"]).to_list() == rows.to_list()

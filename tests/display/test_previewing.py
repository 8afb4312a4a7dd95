from datasets import concatenate_datasets
from support import rows_of, write

import nluaug_hf as nlu


def test_roles_are_shown(tmp_path):
    bot = write(
        tmp_path / "nlu.yml",
        'nlu:\n- intent: go\n  examples: |\n    - da [Roma]{"entity": "city", "role": "<from>"} a [Bari](city)\n',
    )
    shown = nlu.preview(nlu.load_dataset(bot))
    assert "da [Roma](city:<from>) a [Bari](city)" in shown.text()
    assert "(city:<from>)" in shown.text(colour=True)
    assert "<small>city:&lt;from&gt;</small>" in shown.html()


def test_silver_rows_are_shown_under_an_original_of_their_intent():
    gold = rows_of(("ciao", "greet"), ("vai", "go"))
    silver = rows_of(("parti", "go"), ("muoviti", "go"), corpus="written").map(
        lambda row: {"augmentation": "generate"}
    )

    def texts(data, rows):
        return [[row["text"] for row in family] for family in nlu.preview(data, rows).families]

    assert texts(concatenate_datasets([gold, silver]), 1) == [["vai", "parti", "muoviti"]]
    assert texts(silver, 5) == [["parti"], ["muoviti"]]

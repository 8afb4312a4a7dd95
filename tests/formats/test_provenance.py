"""A row that is not gold stays so, and stays in its family, whatever happens to its file."""

import random
import shutil

import pytest
import yaml
from datasets import concatenate_datasets
from support import ROOT, rows_of, write

import nluaug_hf as nlu
from nluaug_hf.core.rows import role_of
from nluaug_hf.formats import FORMATS
from nluaug_hf.formats.tagged import seq


@pytest.fixture(scope="module")
def rows():
    gold = rows_of("a [Roma](city)", "da [Bari](city)", "per [Pisa](city)")
    silver = rows_of("verso [Como](city)", language="it").map(
        lambda _: {"augmentation": "generate", "id": "g", "source_id": "g"}
    )
    return concatenate_datasets([silver, nlu.augment(gold, nlu.SlotSub(n=2))]).shuffle(seed=0)


def families(rows):
    """Each row's role and its source's text, by its own text."""
    texts = dict(zip(rows["id"], rows["text"], strict=True))
    return {row["text"]: (role_of(row), texts[row["source_id"]]) for row in rows}


@pytest.mark.parametrize("name", [name for name, f in FORMATS.items() if f.write and f.suffixes])
def test_one_file_holds_everything(name, rows, tmp_path):
    suffix = FORMATS[name].suffixes[0]
    nlu.save(rows, tmp_path / f"out/more{suffix}", format=name)
    (path,) = (tmp_path / "out").iterdir()
    copy = shutil.copy(path, tmp_path / f"copy{suffix}")
    assert nlu.load_dataset(copy)["train"].to_list() == rows.to_list()


def test_rasa_without_comments_and_in_another_order(rows, tmp_path):
    nlu.save(rows, tmp_path / "out.yml")
    document = yaml.safe_load((tmp_path / "out.yml").read_text())
    document["nlu"].reverse()
    random.Random(0).shuffle(document["nlu"][0]["examples"])
    again = nlu.load_dataset(write(tmp_path / "copy.yml", yaml.safe_dump(document)))["train"]
    assert families(again) == families(rows) and "g" in again["id"]


def test_a_reworded_source_keeps_its_variants(rows, tmp_path):
    nlu.save(rows, tmp_path / "out.yml")
    text = (tmp_path / "out.yml").read_text().replace("- da [Bari](city)", "- dal [Bari](city)")
    again = nlu.load_dataset(write(tmp_path / "out.yml", text))["train"]
    assert families(again)["da Roma"] == ("variant", "dal Bari")


def test_seq_with_only_its_three_files(rows, tmp_path):
    nlu.save(rows, tmp_path / "out", format="seq")
    (tmp_path / "copy").mkdir()
    for name in seq.FILES:
        shutil.copy(tmp_path / "out" / name, tmp_path / "copy")
    assert families(nlu.load_dataset(tmp_path / "copy")["train"]) == families(rows)


def test_seq_after_an_editor_trims_its_lines_and_a_variant_is_reworded(rows, tmp_path):
    nlu.save(rows, tmp_path / "out", format="seq")
    for name in seq.FILES:
        lines = (tmp_path / "out" / name).read_text().replace("da Roma", "dalla Roma").splitlines()
        write(tmp_path / "out" / name, "\r\n".join(map(str.strip, lines)))
    expected = families(rows)
    expected["dalla Roma"] = expected.pop("da Roma")
    assert families(nlu.load_dataset(tmp_path / "out")["train"]) == expected


def test_an_edited_row_drops_a_note_about_its_old_words(demo, tmp_path):
    nlu.save(demo["train"].take(1), tmp_path / "out.conll")
    text = (tmp_path / "out.conll").read_text().rstrip() + "\nora\tO\n"
    (row,) = nlu.load_dataset(write(tmp_path / "out.conll", text))["train"]
    assert (row["id"], row["tokens"][-1], row.get("heads")) == ("demo-train-1", "ora", None)


def test_a_damaged_note_is_named(rows, tmp_path):
    nlu.save(rows, tmp_path / "out.yml")
    write(tmp_path / "out.yml", (tmp_path / "out.yml").read_text()[:-9])
    with pytest.raises(nlu.DataError, match=r"out.yml: the nluaug note is damaged"):
        nlu.load_dataset(tmp_path / "out.yml")


def test_overwriting_a_released_export_removes_its_sidecar(rows, tmp_path):
    nlu.save(rows, tmp_path / "more.yml")
    shutil.copy(ROOT / "tests/stored/version_1/sets/more.yml.provenance.json", tmp_path)
    nlu.save(rows, tmp_path / "more.yml", overwrite=True)
    assert [path.name for path in tmp_path.iterdir()] == ["more.yml"]

import tracemalloc

import pytest
from datasets import Dataset, DatasetDict

from nluaug_hf import DataError, UsageError
from nluaug_hf.data.logs import MAX_CHARACTERS, read_log


def test_repeats_are_counted_and_blank_lines_passed_over(tmp_path, caplog):
    path = tmp_path / "Chat.LOG"
    path.write_bytes("\ufeffciao\r\n\r\n \u200b \r\nche ora\tè\r\n  CIAO \r\nciao".encode())
    log = read_log(path)
    assert (log.name, log.texts, log.counts) == ("Chat", ["ciao", "che ora è"], [3, 1])
    assert not caplog.text


def test_long_and_garbled_lines_are_left_out_and_counted(tmp_path, caplog):
    path = tmp_path / "logs.txt"
    longest = "y" * MAX_CHARACTERS
    path.write_text(f"one\n{'x ' * 500_000}\n{longest}\nred \x1b[31m\n{longest}z\ntwo [a](b\n")
    assert read_log(path).texts == ["one", longest, "two [a](b"]
    assert "2 lines that are longer than 1,000" in caplog.text
    assert "1 lines that are not plain text" in caplog.text


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.yml", "nlu:\n- intent: go\n  examples: |\n    - to [Roma](city)\n    - hi\n"),
        ("a.csv", "Text;when\nto Roma;1\n;2\nhi;3\n"),
        ("a.txt", "to\tO\nRoma\tB-city\n\nhi\tO\n"),
        ("bad.tsv", "text\ttags\tintent\nto Roma\tO\tgo\nhi\tO\t\n"),
        ("words.txt", "to Roma\nhi\n"),
        ("a.jsonl", '{"text": "to Roma", "intent": "go"}\n{"text": "hi"}\n'),
        ("test.tsv", "text\tintent\nto [Roma](city)\tgo\nhi\tgreet\n"),
    ],
)
def test_a_data_file_gives_its_texts_without_labels(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    assert read_log(tmp_path / name).texts == ["to Roma", "hi"]


def test_rows_that_are_scored_are_never_read(tmp_path):
    (tmp_path / "train.csv").write_text("text,split\none,\ntwo,dev\n")
    (tmp_path / "test.csv").write_text("text\nthree\n")
    assert read_log(tmp_path).texts == ["one"]
    splits = {name: Dataset.from_dict({"Utterance": [name]}) for name in ("test", "train")}
    assert read_log(DatasetDict(splits)).texts == ["train"]


def test_a_sample_has_exact_counts_and_ignores_the_order():
    texts = [f"text {number % 500}" for number in range(1500)]
    log = read_log(texts, limit=20)
    assert log.counts == [3] * 20
    assert set(read_log(reversed(texts), limit=20).texts) == set(log.texts)
    assert set(read_log(texts, limit=20, seed=1).texts) != set(log.texts)


def test_a_sample_takes_memory_for_itself_alone(tmp_path):
    path = tmp_path / "logs.txt"
    path.write_text("".join(f"{'please do the thing ' * 10}{number}\n" for number in range(20_000)))
    tracemalloc.start()
    read_log(path, limit=50)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < path.stat().st_size / 4


def test_bad_sources_name_their_fault(tmp_path):
    (tmp_path / "latin.txt").write_bytes("perché\n".encode("latin-1"))
    for source, cause in (
        (tmp_path / "latin.txt", "not UTF-8"),
        (tmp_path / "none.txt", "no such file"),
        (["", None], "found no text"),
        (["one", 2], "Expected a text, not int"),
        (Dataset.from_dict({"a": ["b"]}), "no 'text' column"),
    ):
        with pytest.raises(DataError, match=cause):
            read_log(source)
    with pytest.raises(UsageError, match="not int"):
        read_log(3)


def test_a_data_frame_gives_its_texts_and_not_its_column_names():
    frame = Dataset.from_dict({"user": [1, 2, 3], "text": ["one", None, "two"]}).to_pandas()
    assert read_log(frame).texts == read_log(frame["text"]).texts == ["one", "two"]

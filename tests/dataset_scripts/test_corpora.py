import io
import json
import tarfile
import unicodedata
import zipfile

import pytest
from datasets import DatasetBuilder, concatenate_datasets
from nluaug_hf.dataset_scripts import fb, massive, xsid
from support import REAL, marked, needs_real_data, values, write

import nluaug_hf as nlu
from nluaug_hf.corpora import CORPORA, RESTRICTED, builder_class
from nluaug_hf.formats.features import FEATURES


def fb_line(text, slots, words, offsets_in=None):
    spans, start = [], 0
    for word in words:
        spelt = unicodedata.normalize(offsets_in or "NFC", word)
        start = unicodedata.normalize(offsets_in or "NFC", text).index(spelt, start)
        spans.append({"start": start, "length": len(spelt)})
        start += len(spelt)
    tokens = [unicodedata.normalize("NFKC", word).lower() for word in words]
    tokenization = json.dumps({"tokenizations": [{"tokens": tokens, "tokenSpans": spans}]})
    return f"alarm/set\t{slots}\t{text}\txx_XX\t{tokenization}\n"


def fb_files(language, *lines):
    return {
        f"{language}/{name}-{language}.tsv": "".join(lines) for name in ("train", "eval", "test")
    }


def load(name, folder, files, **options):
    for path, text in files.items():
        write(folder / path, text)
    return nlu.load_dataset(name, data_dir=folder, **options)


def test_fb_offsets_quotes_and_edges(tmp_path):
    lines = (
        fb_line("Mañana sí a las 7 ", "16:17:time", ["Mañana", "sí", "a", "las", "7"], "NFD"),
        fb_line('"Hola', "", ['"', "Hola"]),
        fb_line("a 7am", "2:3:time", ["a", "7am"]),
    )
    data = load("fb-es", tmp_path, fb_files("es", *lines))
    assert marked(data["test"]) == ["mañana sí a las [7](time)", '"hola', "a [7am](time)"]
    assert data["train"].features == FEATURES


def test_fb_thai_keeps_its_own_letters_and_spacing(tmp_path):
    data = load(
        "fb-th", tmp_path, fb_files("th", fb_line("สำหรับบ่าย", "6:10:time", ["สำหรับ", "บ่าย"]))
    )
    assert (data["train"][0]["tokens"], data["train"][0]["text"]) == (["สำหรับ", "บ่าย"], "สำหรับบ่าย")


def test_fb_downloads_once(server, monkeypatch, tmp_path):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for path, text in fb_files("th", fb_line("ฝน", "", ["ฝน"])).items():
            zipped.writestr(f"release/{path.replace('.tsv', '_TH.tsv')}", text)
        zipped.writestr("release/th/train-th_TH-upsampled.tsv", "not wanted")
    server.static["fb.zip"] = archive.getvalue()
    monkeypatch.setattr(fb, "URL", f"{server.url}/static/fb.zip")
    assert nlu.load_dataset("fb-th", cache_dir=tmp_path)["validation"]["text"] == ["ฝน"]
    server.requests.clear()
    nlu.load_dataset("fb-th", cache_dir=tmp_path)
    assert not server.requests


def test_a_failed_download_says_what_to_do(server, monkeypatch, tmp_path):
    monkeypatch.setattr(fb, "URL", f"{server.url}/static/gone.zip")
    with pytest.raises(nlu.DataError, match=r"Could not download fb-es.*data_dir"):
        nlu.load_dataset("fb-es", cache_dir=tmp_path)


def test_massive_and_xsid_download_and_concatenate(server, monkeypatch, tmp_path):
    record = {
        "id": "1",
        "locale": "it-IT",
        "partition": "dev",
        "intent": "go",
        "annot_utt": "a [city : Roma]",
    }
    archive, content = io.BytesIO(), json.dumps(record).encode()
    with tarfile.open(fileobj=archive, mode="w:gz") as tar:
        member = tarfile.TarInfo("1.1/data/it-IT.jsonl")
        member.size = len(content)
        tar.addfile(member, io.BytesIO(content))
    conll = b"# id = 1\n# text = a Roma?\n# intent = go\n1\ta\tgo\tO\n2\tRoma\tgo\tB-city\n3\t?\tgo\tO\n"
    server.static |= {
        "m.tar.gz": archive.getvalue(),
        "it.valid.conll": conll,
        "it.test.conll": conll,
    }
    monkeypatch.setattr(massive, "URL", f"{server.url}/static/m.tar.gz")
    monkeypatch.setattr(xsid, "URL", f"{server.url}/static")
    options = {"language": "it", "split": "validation", "cache_dir": tmp_path}
    both = concatenate_datasets([nlu.load_dataset(name, **options) for name in ("massive", "xsid")])
    assert marked(both) == ["a [Roma](city)", "a [Roma](city)?"]
    assert both["corpus"] == ["massive", "xsid"]
    with pytest.raises(nlu.DataError, match="has only validation, test"):
        nlu.load_dataset("xsid", language="it", augmentation="slot_sub", cache_dir=tmp_path)


def test_ldc_atis_is_split_with_equal_utterances_together(tmp_path):
    def lines(numbers, prefix=""):
        return "".join(
            f"{prefix}en\tO\tback\tflight fare\tuçuş a\u00a0{n}\tO B-n\n" for n in numbers
        )

    files = {
        "data/Turkish-train_638.tsv": lines(range(30)),
        "data/Turkish-train.tsv": lines(range(20), prefix="5\t"),
        "data/Turkish-test.tsv": lines([99]),
    }
    data = load("atis-tr", tmp_path, files)
    assert data.num_rows == {"train": 40, "validation": 10, "test": 1}
    assert not set(data["train"]["text"]) & set(data["validation"]["text"])
    assert (data["test"][0]["tokens"], data["test"][0]["intent"]) == (
        ["uçuş", "a\u00a099"],
        "flight#fare",
    )


def test_multiatis_rows_with_too_many_tags_are_named_or_counted(tmp_path, caplog):
    text = "id\tutterance\tslot_labels\tintent\n1\tदिल्ली की\tB-city O\ta#b\n2\tउड़ान\tO O O\ta\n"
    files = {f"{name}_HI.tsv": text for name in ("train", "dev", "test")}
    with pytest.raises(nlu.DataError, match=r"train_HI.tsv:3: 1 words but 3 tags\n.*dev_HI.tsv:3"):
        load("atis-hi", tmp_path, files)
    assert marked(load("atis-hi", tmp_path, files, skip_bad_rows=True)["test"]) == [
        "[दिल्ली](city) की"
    ]
    assert "Skipped 3 bad rows" in caplog.text


@pytest.mark.parametrize(
    "files",
    [
        {"{}/seq.in": "a Roma\n", "{}/seq.out": "O B-city\n", "{}/label": "Go\n"},
        {"{}.txt": "a O\nRoma B-city\nGo\n\n"},
    ],
)
def test_snips_it_layouts(tmp_path, files):
    files = {
        path.format(split): text
        for split in ("train", "valid", "test")
        for path, text in files.items()
    }
    (row,) = load("snips-it", tmp_path, files)["validation"]
    assert (row["corpus"], row["language"], row["intent"]) == ("snips-it", "it", "Go")
    assert values(row) == [("city", ("Roma",))]


@pytest.mark.parametrize("name", sorted(RESTRICTED))
def test_restricted_corpora_say_how_to_get_them(name, tmp_path):
    for data_dir in (None, tmp_path):
        with pytest.raises(nlu.DataError, match=r"(?s)https://.*Expected"):
            nlu.load_dataset(name, data_dir=data_dir)


@pytest.mark.parametrize("name", CORPORA)
def test_every_corpus_is_a_builder_with_its_credit(name):
    builder = builder_class(name)
    assert issubclass(builder, DatasetBuilder) and builder.corpus == name and builder.license
    assert builder.citation or "model-labelled" in builder.description


def test_the_demo_tests_on_new_phrasings(demo):
    def frames(rows):
        return {
            tuple(w for w, tag in zip(r["tokens"], r["slots"], strict=True) if tag == "O")
            for r in rows
        }

    assert not frames(demo["train"]) & frames(demo["test"])
    assert None not in demo["train"]["heads"][:]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"source": "fb_es"}, "Did you mean 'fb-es'"),
        ({"source": "massive"}, "pass language="),
        ({"source": "demo", "language": "es"}, "is in 'it'"),
        ({"source": "demo", "train_fraction": 10}, "at most 1"),
        ({"source": "demo", "train_fraction": 0.001}, "leaves none"),
        ({"source": "demo", "split": "tran"}, "Unknown split"),
        ({"source": "fb-es", "data_dir": "nowhere"}, "nowhere: no file train-es.tsv"),
    ],
)
def test_wrong_requests(options, message):
    with pytest.raises(nlu.UsageError, match=message):
        nlu.load_dataset(**options)


@needs_real_data
@pytest.mark.parametrize(
    ("name", "rows", "spans", "tenth"),
    [
        ("fb-es", [3617, 1983, 3043], [5625, 3020, 4719], 361),
        ("fb-th", [2156, 1235, 1692], [3070, 1796, 2505], 215),
    ],
)
def test_real_fb(name, rows, spans, tenth):
    data = nlu.load_dataset(name, data_dir=REAL / "fb")
    assert list(data.num_rows.values()) == rows
    for split, annotated in zip(data.values(), spans, strict=True):
        assert 0 <= annotated - sum(len(values(row)) for row in split.to_list()) <= 3
    assert len(nlu.load_dataset(name, data_dir=REAL / "fb", train_fraction=0.1)["train"]) == tenth

import re

import pytest
from datasets import Dataset
from support import REAL, marked, needs_real_data, rows_of, variants, write

import nluaug_hf as nlu
from nluaug_hf.operations import turkish


def made(text, *listed, language="tr", others=(), **options):
    rows = rows_of(text, *others, language=language)
    operation = nlu.SlotSub(n=50, values={"x": listed} if listed else None, **options)
    return {row["text"] for row in variants(nlu.augment(rows, operation), f"{language}0")}


def test_a_turkish_suffix_follows_its_new_word():
    assert made("[Ankara](x)'ya git", "İzmir", "Bursa", "Muş", "Rize") == {
        "İzmir'e git",
        "Bursa'ya git",
        "Muş'a git",
        "Rize'ye git",
    }
    assert made("[Van](x)’dan", "Muş", "Ürgüp") == {"Muş’tan", "Ürgüp’ten"}
    assert made("[Van](x)'ın", "Bolu", "Ürgüp") == {"Bolu'nun", "Ürgüp'ün"}
    assert made("[VAN](x)'IN", "İZMİR") == {"İZMİR'İN"}


def test_numbers_take_the_suffix_of_their_spoken_form():
    times = made("[5](x)'te uyandır", "6", "7:30", "9:00", "40", "100")
    assert {text.split()[0] for text in times} == {"6'da", "7:30'da", "9:00'da", "40'ta", "100'de"}


def test_the_rows_outrank_the_spelling_and_a_doubtful_value_is_left_out():
    rows = ["[Seattle](x)'a uç", "[Kemal](x)'den al"]
    assert made("[Van](x)'a git", "THY", "Esenboğa Havalimanı", others=rows) == {"Seattle'a git"}


def test_a_suffix_inside_the_slot_keeps_its_case_and_is_never_doubled():
    assert made("[van'a](x) git", "muş'a", "muş'ta", "muş") == {"muş'a git"}
    assert made("[van](x) haberi", "t.r.t.'den", "muş") == {"muş haberi"}
    assert made("[van](x) 'a git", "muş'a", "t.c.'den", "izmir") == {"izmir 'e git"}


@pytest.mark.parametrize(
    ("language", "text", "listed", "expected"),
    [
        ("und", "[Ankara](x)'ya git", ["İzmir", "Bursa"], {"Bursa'ya git"}),
        ("tr", "[okul](x)a git", ["ev", "havuz", "karakol", "bavul"], {"bavula git"}),
        ("ko", "[서울](x)로 가자", ["부산", "마을"], {"마을로 가자"}),
        ("en", "call [Ann](x)'s office", ["Bob"], {"call Bob's office"}),
        ("en", "at [5](x)pm", ["11", "noon"], {"at 11pm"}),
        ("en", "the [1](x)st", ["2", "11", "21"], {"the 21st"}),
        ("en", "play '[Help](x)' now", ["Yesterday"], {"play 'Yesterday' now"}),
        ("en", "play '[Angie](x)' now", ["Money"], {"play 'Money' now"}),
        ("en", "a [red](x) one", ["orange", "blue"], {"a blue one"}),
        ("it", "apri l'[agenda](x)", ["lista", "email"], {"apri l'email"}),
        ("it", "apri l' [agenda](x)", ["lista", "email"], {"apri l' email"}),
        ("it", "apri la [lista](x)", ["agenda", "posta"], {"apri la posta"}),
        ("it", "un po' [forte](x)", ["alto", "piano"], {"un po' alto", "un po' piano"}),
        ("fr", "près d’[Orléans](x)", ["Paris", "Évry"], {"près d’Évry"}),
        ("th", "ไป[ภูเก็ต](x)กัน", ["น่าน"], {"ไปน่านกัน"}),
    ],
)
def test_only_a_value_that_fits_its_neighbours_goes_in(language, text, listed, expected):
    assert made(text, *listed, language=language) == expected


@pytest.mark.parametrize("suffix", [["'ya"], ["'", "ya"]])
def test_rows_that_have_only_tokens_are_inflected_too(suffix):
    rows = Dataset.from_dict(
        {
            "tokens": [["Ankara", *suffix], ["İzmir"]],
            "slots": [["B-x", *"O" * len(suffix)], ["B-x"]],
        }
    )
    first = variants(nlu.augment(rows, language="tr"), "0")
    assert ["".join(row["tokens"]) for row in first] == ["İzmir'e"]


def test_one_place_never_fills_both_ends():
    trips = ["da [Roma](from) a [Bari](to)", "da [bari](from) a [Roma](to)", "a [Pisa](to)"]
    assert marked(variants(nlu.augment(rows_of(*trips)), "it0")) == ["da [Roma](from) a [Pisa](to)"]
    assert made("[van'dan](x) [muş'a](y)", "muş'tan", "rize'den") == {"rize'den muş'a"}


def test_a_synonym_is_the_same_place(tmp_path):
    bot = write(tmp_path / "bot.csv", "text,intent\nfrom [Boston](x) to [NYC](y:New York),go")
    more = nlu.load_dataset(bot, augmentation=nlu.SlotSub(values={"x": ["new york", "Reno"]}))
    assert [row["text"] for row in variants(more["train"])] == ["from Reno to NYC"]


def test_a_number_may_come_twice():
    assert made("per [4](x) alle [2](y)", "2", language="it") == {"per 2 alle 2"}


def test_the_papers_method_is_an_option():
    assert made("[Ankara](x)'ya", "İzmir", grammatical=False) == {"İzmir'ya"}


@needs_real_data
def test_the_suffix_rules_agree_with_turkish_as_it_is_written():
    train = nlu.load_dataset("massive", language="tr", data_dir=REAL / "massive", split="train")
    pairs = {pair for text in train["text"] for pair in re.findall(r"(\w+) ?'(\w+)", text)}
    spelt = [
        ours == suffix
        for word, suffix in pairs
        if (case := turkish.case_of(suffix)) and (ours := turkish.suffix_for(word, case))
    ]
    # The rest are mostly English names, and slips in the corpus.
    assert len(spelt) > 300 and sum(spelt) / len(spelt) > 0.8

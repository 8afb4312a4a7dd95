from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, pre_tokenizers, trainers
from transformers import PreTrainedTokenizerFast

import nluaug_hf as nlu
from nluaug_hf.core.segmentation import SEGMENTERS
from nluaug_hf.inference.composing import composed_words
from nluaug_hf.inference.encoding import TextEncoder
from nluaug_hf.inference.spec import ModelSpec


@pytest.mark.parametrize("segmentation", SEGMENTERS)
@given(st.text("aè ệ'.?한ᄀ\u1161\u0301\u0323\u095b\u0e33ก\u212b\u2000😀\u200d\n"))
def test_composed_words_are_found_at_their_offsets_in_the_given_text(segmentation, text):
    segment = SEGMENTERS[segmentation]
    expected, _ = composed_words(normalize("NFC", text), segment)
    for form in (text, normalize("NFD", text)):
        words, offsets = composed_words(form, segment)
        assert words == expected
        assert [normalize("NFC", form[start:end]) for start, end in offsets] == words


def test_decomposed_text_is_predicted_as_composed_text(trained):
    composed = "perché è così, che tempo farà a Forlì lunedì?"
    decomposed = normalize("NFD", composed)
    expected, found = map(nlu.pipeline(trained[0]), (composed, decomposed))
    assert found["text"] == decomposed and found["confidence"] == expected["confidence"]
    assert expected["slots"]
    for ours, theirs in zip(found["slots"], expected["slots"], strict=True):
        assert ours["text"] == decomposed[ours["start"] : ours["end"]]
        assert normalize("NFC", ours["text"]) == theirs["text"]


def byte_level_tokenizer():
    """As ModernBERT's, it takes no notice of `add_prefix_space`."""
    backend = Tokenizer(models.BPE())
    backend.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    special = {f"{name}_token": f"[{name.upper()}]" for name in ("cls", "sep", "unk", "pad")}
    trainer = trainers.BpeTrainer(special_tokens=list(special.values()), show_progress=False)
    backend.train_from_iterator([" fly to Rome", "fly", "to", "Rome"], trainer)
    return PreTrainedTokenizerFast(tokenizer_object=backend, **special)


@pytest.mark.parametrize(
    ("version", "pieces"), [(2, ["Ġfly", "Ġto", "ĠRome"]), (1, ["fly", "to", "Rome"])]
)
def test_byte_level_words_keep_their_space_unless_the_model_trained_without(version, pieces):
    tokenizer = byte_level_tokenizer()
    (encoded,) = TextEncoder(tokenizer, ModelSpec(format_version=version))(["fly to Rome"])
    assert tokenizer.convert_ids_to_tokens(encoded.windows[0].input_ids[1:-1]) == pieces

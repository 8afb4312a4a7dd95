import json
import shutil

import numpy as np
import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st
from support import python, rows_of
from tiny import KINDS
from torch.nn.functional import scaled_dot_product_attention

import nluaug_hf as nlu
from nluaug_hf.core.tags import tag_set
from nluaug_hf.inference.decoding import Decoder
from nluaug_hf.inference.encoding import Encoded, TextEncoder, Window
from nluaug_hf.inference.transitions import count_tag_pairs
from nluaug_hf.model import JointCollator, JointConfig, JointModel, pretrained
from nluaug_hf.model.dropout import QuickDropout
from nluaug_hf.model.packing import ATTENTION, Packing
from nluaug_hf.training.examples import TrainingSet
from nluaug_hf.training.style import reading_style
from nluaug_hf.training.tuning import RowsInUse, has_fast_bf16, tuned


def build(folder, **options):
    encoder, tokenizer = pretrained.load(folder)
    config = JointConfig(encoder.config, tag_set(["city"]), ["ask", "go"], **options)
    torch.manual_seed(0)
    return JointModel(config, encoder).eval(), TextEncoder(tokenizer, config)


def batch_of(text_encoder):
    rows = rows_of("meteo a [Reggio Emilia](city) per favore", "ciao", "a [Xyz](city)?").to_list()
    examples = TrainingSet(rows, text_encoder, True, 3, 0)
    return JointCollator(text_encoder.tokenizer.pad_token_id)(list(examples)), examples.token_ids


def test_no_kernels_are_downloaded_for_a_gpu(encoders):
    assert not pretrained.load(encoders["bert"])[0].use_kernels


@pytest.mark.parametrize("device", ["cpu", "cuda"])
@pytest.mark.parametrize("kind", KINDS)
def test_the_tuned_path_gives_the_plain_logits_and_gradients(kind, device, encoders):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("no GPU")
    (plain, text_encoder), (fast, _) = build(encoders[kind]), build(encoders[kind])
    batch, token_ids = batch_of(text_encoder)
    batch = {name: tensor.to(device) for name, tensor in batch.items()}
    expected = plain.to(device)(**batch)
    expected.loss.backward()
    with tuned(fast, token_ids, torch.device("cpu")):
        embedding = fast.get_input_embeddings()
        assert isinstance(embedding, RowsInUse) == (kind != "electra")
        lengths = []
        embedding.register_forward_hook(lambda _, given, __: lengths.append(given[0].numel()))
        actual = fast.to(device)(**batch)
        actual.loss.backward()
        real = batch["attention_mask"].bool()
        assert lengths == [real.numel() if kind == "electra" else real.sum()]
        torch.testing.assert_close(actual.slot_logits[real], expected.slot_logits[real])
        torch.testing.assert_close(actual.intent_logits, expected.intent_logits)
        gradients = {name: parameter.grad for name, parameter in plain.named_parameters()}
        for name, parameter in fast.named_parameters():
            if name.endswith(".rows"):
                whole = torch.zeros_like(embedding.table).index_copy(
                    0, embedding.token_ids, parameter.grad
                )
                torch.testing.assert_close(whole, gradients.pop(name.replace(".rows", ".weight")))
            else:
                torch.testing.assert_close(parameter.grad, gradients.pop(name))
        assert not gradients


def attended(dtype, dropout=0.0):
    """Packed attention over utterances of three tokens and one, with its gradients."""
    packing = Packing.of([3, 1], 2, torch.device("cpu"))
    torch.manual_seed(0)
    inputs = torch.randn(3, 1, 2, 4, 8).bfloat16().to(dtype).requires_grad_()
    attend = transformers.AttentionInterface()[ATTENTION]
    output, _ = attend(None, *inputs, None, packing=packing, dropout=dropout)
    output.square().sum().backward()
    return output.float(), inputs.grad.float()


@pytest.mark.parametrize("dropout", [0.0, 1e-9], ids=["torch's kernel", "plain products"])
def test_utterances_that_share_a_row_attend_only_to_themselves(dropout):
    attend = transformers.AttentionInterface()[ATTENTION]
    torch.manual_seed(0)
    for count in range(1, 40):
        lengths = torch.randint(1, 12, (count,)).tolist()
        packing = Packing.of(lengths, 3, torch.device("cpu"))
        inputs = torch.randn(3, 1, 3, sum(lengths), 8)
        output, _ = attend(None, *inputs, None, packing=packing, dropout=dropout)
        alone = [scaled_dot_product_attention(*own) for own in inputs.split(lengths, 3)]
        torch.testing.assert_close(output, torch.cat(alone, 2).transpose(1, 2))
    assert len(Packing.of([2, 9, 3, 4, 6], 3, torch.device("cpu")).bias) == 3


def test_attention_in_bf16_is_that_of_fp32_and_has_dropout():
    output, gradients = attended(torch.bfloat16)
    torch.testing.assert_close((output, gradients), attended(torch.float32), atol=0.05, rtol=0.05)
    # The lone token attends to itself alone, so each head is dropped whole or doubled.
    scales = attended(torch.bfloat16, dropout=0.5)[0][0, 3] / output[0, 3]
    assert set(scales.flatten().tolist()) <= {0, 2}


@pytest.mark.parametrize("kind", KINDS)
def test_padding_is_masked_on_the_plain_path(kind, encoders):
    model, text_encoder = build(encoders[kind])
    batch, _ = batch_of(text_encoder)
    length, row = batch["attention_mask"].sum(1).min(0)
    alone = model(batch["input_ids"][row, :length][None])
    torch.testing.assert_close(model(**batch).intent_logits[row], alone.intent_logits[0])


def test_quick_dropout_has_the_rate_and_scale_of_dropout():
    torch.manual_seed(0)
    dropped = QuickDropout(0.1)(torch.ones(333, 301))
    assert dropped.unique().tolist() == pytest.approx([0, 1 / 0.9])
    assert (dropped == 0).float().mean() == pytest.approx(0.1, abs=0.005)


@pytest.mark.parametrize(
    ("flags", "expected"), [({"avx2": True}, False), ({"amx_bf16": True}, True)]
)
def test_precision_follows_the_cpu(flags, expected, monkeypatch):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: flags)
    assert has_fast_bf16(on_cpu=True) == expected


@pytest.mark.parametrize("kind", KINDS)
def test_it_keeps_the_pretrained_weights_and_reloads(kind, encoders, tmp_path):
    model, text_encoder = build(encoders[kind])
    original = transformers.AutoModel.from_pretrained(encoders[kind]).state_dict()
    assert all(
        torch.equal(value, original[name]) for name, value in model.encoder.state_dict().items()
    )
    model.save_pretrained(tmp_path)
    again = transformers.AutoModel.from_pretrained(tmp_path)
    assert (again.config.slot_labels, again.config.intent_labels) == (
        ["O", "B-city", "I-city"],
        ["ask", "go"],
    )
    batch, _ = batch_of(text_encoder)
    torch.testing.assert_close(again(**batch).loss, model(**batch).loss)


@pytest.mark.parametrize("kind", ["bert", "xlm-roberta"])
def test_each_word_has_one_position_whatever_its_pieces(kind, encoders):
    _, text_encoder = build(encoders[kind], segmentation="spaces")
    tokenizer = text_encoder.tokenizer
    (encoded,) = text_encoder([f"meteo \u200b ั Zzz {tokenizer.sep_token} Roma"])
    ((ids, starts),) = encoded.windows
    assert len(set(starts)) == len(encoded.words) == 6
    assert ids.count(tokenizer.sep_token_id) == 1
    assert [tokenizer.decode(ids[starts[word]]).strip() for word in (0, -1)] == ["meteo", "Roma"]


def test_the_reading_style_follows_the_training_rows():
    def style(text, tokens):
        row = {"text": text, "tokens": tokens, "slots": ["O"] * len(tokens)}
        found = reading_style([row], normalize_text=False)
        return found["segmentation"], found["lowercase"]

    assert style("alle 5:30", ["alle", "5:30"]) == ("spaces", True)
    assert style("Alle 5:30", ["Alle", "5", ":", "30"]) == ("icu", False)


@given(st.integers(0, 10_000))
def test_constrained_decoding_finds_the_best_valid_tags(seed):
    from itertools import product

    from nluaug_hf.core.tags import spans_of, tags_of

    tags = tag_set("ab")
    logits = np.random.default_rng(seed).normal(size=(3, 5))
    paths = [[tags[n] for n in path] for path in product(range(5), repeat=3)]
    valid = [path for path in paths if path == tags_of(spans_of(tuple(path)), 3)]
    best = max(
        valid, key=lambda path: sum(logits[n, tags.index(tag)] for n, tag in enumerate(path))
    )
    encoded = Encoded("xyz", [(0, 1), (1, 2), (2, 3)], [Window((0, 0, 0), (0, 1, 2))])
    slots = Decoder(JointConfig(slot_labels=tags)).slots(encoded, logits)[0]
    assert tuple((slot["start"], slot["end"], slot["label"]) for slot in slots) == spans_of(
        tuple(best)
    )


@pytest.mark.parametrize("mean_pooling", [True, False])
def test_the_loss_and_the_decoder_read_a_word_alike(mean_pooling, encoders):
    model, text_encoder = build(encoders["bert"], mean_pooling=mean_pooling)
    batch, _ = batch_of(text_encoder)
    output = model(**batch | {"intent_labels": torch.full((3,), -100)})
    losses, has_long_word = [], False
    for row, labels in enumerate(batch["slot_labels"]):
        ids = batch["input_ids"][row][batch["attention_mask"][row].bool()]
        starts = (labels != -100).nonzero()[:, 0]
        has_long_word |= len(starts) < len(ids) - 2
        alone = model(ids[None])
        assert torch.allclose(alone.intent_logits[0], output.intent_logits[row], atol=1e-5)
        window = Window(tuple(ids.tolist()), tuple(starts.tolist()))
        words = Decoder(model.config).by_word(alone.slot_logits[0].detach().numpy(), window)
        scores = torch.tensor(words).log_softmax(-1)
        losses += (-scores[range(len(starts)), labels[starts]]).tolist()
    assert has_long_word and output.loss.item() == pytest.approx(np.mean(losses), abs=1e-5)


def decoded(rows, logits):
    config = JointConfig(slot_labels=tag_set("a"), tag_pairs=rows and count_tag_pairs(rows))
    encoded = Encoded("xy", [(0, 1), (1, 2)], [Window((0, 0), (0, 1))])
    slots = Decoder(config).slots(encoded, np.array(logits, float))[0]
    return [slot["text"] for slot in slots]


def test_counted_transitions_join_or_part_slots_as_the_training_rows_do():
    long, listed = (rows_of(*[text] * 20).to_list() for text in ("a [b c](a)", "a [b](a) [c](a)"))
    leans_apart, leans_joined = [[0, 9, 0], [0, 9, 8]], [[0, 9, 0], [0, 8, 9]]
    assert decoded(None, leans_apart) == ["x", "y"] and decoded(long, leans_apart) == ["xy"]
    assert decoded(None, leans_joined) == ["xy"] and decoded(listed, leans_joined) == ["x", "y"]
    assert decoded(long, [[0, 9, 0], [0, 9, 0]]) == ["x", "y"]


def test_copies_do_not_change_the_counted_transitions():
    rows = rows_of("a [b c](a)", "ciao")
    copied = nlu.augment(rows, "repeat").to_list()
    expected = {"O": {"O": 3, "B-a": 1}, "B-a": {"I-a": 1}, "I-a": {"O": 1}}
    assert count_tag_pairs(copied) == count_tag_pairs(rows.to_list()) == expected


def test_the_pipeline_in_a_fresh_process(trained):
    script = "import json, sys, nluaug_hf as nlu; print(json.dumps(nlu.pipeline(sys.argv[1])(sys.argv[2])))"
    result = json.loads(python("-c", script, trained[0], "  che tempo fa a Roma?"))
    (slot,) = result["slots"]
    assert result["intent"] == "get_weather" and 0.5 < result["confidence"] <= 1
    assert slot == {
        "label": "city",
        "text": "Roma",
        "start": 17,
        "end": 21,
        "confidence": slot["confidence"],
    }
    assert 0.2 < slot["confidence"] <= 1


@pytest.mark.parametrize("batch_size", [1, 8])
def test_the_pipeline_gets_the_scores_that_training_reported(trained, demo, batch_size):
    folder, metrics = trained
    scores = nlu.score(
        nlu.pipeline(folder)(demo["test"]["text"][:], batch_size=batch_size), demo["test"]
    )
    assert scores == {name: metrics[f"test_{name}"] for name in scores}


def test_it_is_registered_with_transformers(trained):
    predict = transformers.pipeline("intent-and-slots", str(trained[0]))
    assert predict("chiama Giulia")["intent"] == "call_contact"


def test_long_input_is_read_to_its_end(trained, demo):
    text = "che tempo fa a Roma " * 100
    short, long = nlu.pipeline(trained[0])(["a Roma", text], batch_size=4)
    assert short["text"] == "a Roma"
    assert long["slots"][-1]["end"] > 0.95 * len(text)
    assert all(text[slot["start"] : slot["end"]] == slot["text"] for slot in long["slots"])


def test_a_lower_case_model_reads_capitals_alike(trained, tmp_path):
    folder = shutil.copytree(trained[0], tmp_path / "model")
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {"lowercase": True}))
    lower, upper = nlu.pipeline(folder)(["svegliami alle sette", "SVEGLIAMI ALLE SETTE"])
    assert upper["confidence"] == lower["confidence"]
    assert [slot["text"] for slot in upper["slots"]] == ["SETTE"]


@pytest.mark.parametrize(
    ("text", "message"), [(" ", "empty"), ("a" * 100_001, "limit"), (5, "a text")], ids=range(3)
)
def test_bad_text(trained, text, message):
    with pytest.raises(nlu.DataError, match=message):
        nlu.pipeline(trained[0])(text)


def test_not_a_trained_model(encoders, tmp_path):
    with pytest.raises(nlu.UsageError, match="not a model that nluaug-hf trained"):
        nlu.pipeline(encoders["bert"])
    with pytest.raises(nlu.UsageError, match="Could not load"):
        nlu.pipeline(tmp_path)


def test_inference_loads_no_heavy_library():
    script = "import sys, nluaug_hf.inference.predictor; print(*sys.modules)"
    assert not {"torch", "transformers", "scipy", "datasets"} & set(python("-c", script).split())

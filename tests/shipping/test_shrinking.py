from random import Random

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch import nn
from transformers import XLMRobertaTokenizer

from nluaug_hf.inference.pieces import PlainTokenizer
from nluaug_hf.inference.predictor import onnx_runtime
from nluaug_hf.shipping.graph import write_graph
from nluaug_hf.shipping.rounding import round_layers
from nluaug_hf.shipping.table import PieceTable, Tier
from nluaug_hf.shipping.vocabulary import likeliest_first, write_tokenizer

LETTERS = "abèИก"


@pytest.fixture(scope="module")
def tokenizers(tmp_path_factory):
    """Few scores, so that many ways to cut a word are tied."""
    rng, folder = Random(0), tmp_path_factory.mktemp("pieces")
    made = {"▁" * rng.randint(0, 1) + "".join(rng.choices(LETTERS, k=n)) for n in [1, 2, 3] * 40}
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "▁", "zzb", *sorted(made)]
    original = XLMRobertaTokenizer(vocab=[(piece, -0.7 * rng.randint(1, 4)) for piece in pieces])
    return original, PlainTokenizer(folder, write_tokenizer(original, folder))


@given(words=st.lists(st.text(LETTERS * 3 + "z東 ▁", max_size=12), min_size=1))
def test_the_small_tokenizer_cuts_words_as_the_original(tokenizers, words):
    original, plain = tokenizers
    assert plain.unigram
    assert plain(words)["input_ids"] == original(words, add_special_tokens=False)["input_ids"]


def test_trained_pieces_come_first_and_other_scripts_last(tokenizers):
    tokenizer = tokenizers[0]
    vectors = np.random.default_rng(0).normal(size=(len(tokenizer), 16))
    trained = [id for piece, id in tokenizer.get_vocab().items() if set(piece) <= {"ก", "▁"}]
    order = likeliest_first(tokenizer, vectors, trained).tolist()
    first = {*trained, *tokenizer.all_special_ids}
    assert sorted(order) == list(range(len(tokenizer))) and set(order[: len(first)]) == first
    assert all({"И", "è"} & set(piece) for piece in tokenizer.convert_ids_to_tokens(order[-10:]))


def test_every_piece_keeps_its_vector_as_finely_as_its_tier_says():
    rng = np.random.default_rng(0)
    vectors = (rng.normal(size=(3000, 32)) * rng.uniform(1, 9, (3000, 1))).astype(np.float32)
    order = rng.permutation(3000)
    table = PieceTable(vectors, order, [Tier(1000, 1), Tier(1000, 4), Tier(None, 8)])
    errors = np.square(table(torch.arange(3000)).numpy() - vectors).sum(1) / np.square(vectors).sum(
        1
    )
    assert (errors[order].reshape(3, -1).mean(1) < [0.001, 0.12, 0.4]).all()


def test_one_huge_input_does_not_drown_the_others(tmp_path):
    class Network(nn.Sequential):
        def forward(self, input_ids):
            outputs = super().forward(input_ids)
            return outputs, outputs.mean(1), outputs.sum(1)

    torch.manual_seed(0)
    network, ids = Network(nn.Embedding(40, 64), nn.Linear(64, 8)), torch.arange(40)[None]
    network.requires_grad_(False)
    network[0].weight[:, 0] *= 90
    network[1].weight[:, 0] /= 90
    expected = network(ids)[0].numpy()
    round_layers(network, lambda: network(ids))
    write_graph(network, tmp_path / "graph.onnx", halve=True)
    session = onnx_runtime().InferenceSession(tmp_path / "graph.onnx")
    found = session.run(None, {"input_ids": ids.numpy()})[0]
    # One scale for all the inputs leaves an error of a half.
    assert (found - expected).std() < 0.1 * expected.std()

import pytest
import torch
from support import rows_of

from nluaug_hf.training.recipe import load_recipe
from nluaug_hf.training.regularizing import rate_factor, regularized
from nluaug_hf.training.run import Run

ROWS = rows_of(
    ("chiama [Anna](person_name)", "call"),
    ("metti [Mina](artist_name) alle [sette](time)", "play"),
).to_list()


def run_of(quick, **settings):
    return Run(load_recipe(None, quick | settings | {"output_dir": "unused"}), {"train": ROWS})


@pytest.mark.parametrize("tuned", [True, False])
@pytest.mark.parametrize("regularize", [True, False])
def test_words_are_frozen_and_the_model_keeps_its_form(regularize, tuned, quick):
    run = run_of(quick, regularize=regularize, tuned=tuned, linear_head=False)
    before = {name: each.detach().clone() for name, each in run.model.named_parameters()}
    dropout = run.model.encoder.embeddings.dropout.p
    run.train()
    after = dict(run.model.named_parameters())
    assert after.keys() == before.keys() and all(each.requires_grad for each in after.values())
    assert run.model.encoder.embeddings.dropout.p == dropout and not run.model.intent_smoothing
    unchanged = [
        name for name in before if name.endswith("weight") and after[name].cpu().equal(before[name])
    ]
    assert unchanged == ["encoder.embeddings.word_embeddings.weight"] * regularize


def test_what_one_tag_learns_reaches_its_kin_and_is_kept(quick):
    model = run_of(quick).model
    tags, before = model.config.slot_labels, model.slot_head.weight.detach().clone()
    with regularized(model):
        model.slot_head.weight[tags.index("B-artist_name")].sum().backward()
        torch.optim.SGD(model.slot_head.parameters(), lr=1).step()
    moved = dict(zip(tags, (before - model.slot_head.weight)[:, 0].tolist(), strict=True))
    assert moved["B-artist_name"] > moved["I-artist_name"] > moved["I-person_name"] > 0
    assert moved["B-time"] > 0 and moved["I-time"] == moved["O"] == 0


@pytest.mark.parametrize("layers", [2, 8, 24])
def test_rates_span_the_same_range_at_any_depth(layers):
    bottom, top = (rate_factor(f"encoder.layer.{n}.output", layers) for n in (0, layers - 1))
    assert top / bottom == pytest.approx(3) and top * bottom == pytest.approx(1)
    assert rate_factor("slot_head.bias", layers) == rate_factor("encoder.layer.0.output", 1) == 1

import tracemalloc
from itertools import pairwise, product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from nluaug_hf.core.tags import may_follow, tag_set
from nluaug_hf.inference.transitions import Transitions


def every_step(tags, pairs):
    """The formula that stored models were trained under, as a full table."""
    counts = np.array([[pairs.get(first, {}).get(tag, 0) for tag in tags] for first in tags])
    overall = (counts.sum(0) + 0.5) / (counts.sum(0) + 0.5).sum()
    given = (counts + 2 * overall) / (counts.sum(1, keepdims=True) + 2)
    scores = np.minimum(np.log(given / overall), 1) - [0.5 * (tag[0] == "B") for tag in tags]
    return np.where([[may_follow(first, tag) for tag in tags] for first in tags], scores, -np.inf)


@given(st.integers(0, 10_000))
def test_the_listed_steps_give_the_best_path_of_the_full_table(seed):
    random, tags = np.random.default_rng(seed), tag_set("ab")
    pairs = {a: {b: random.exponential(9) for b in tags if random.random() < 0.4} for a in tags}
    table, scores = every_step(tags, pairs), random.normal(size=(4, 5))
    best = max(
        product(range(5), repeat=4),
        key=lambda path: (
            sum(table[step] for step in pairwise((0, *path))) + scores[range(4), path].sum()
        ),
    )
    assert tuple(Transitions(tags, pairs).best_path(scores)) == best


def test_memory_does_not_grow_with_the_square_of_the_labels():
    tags = tag_set(map(str, range(1000)))
    tracemalloc.start()
    Transitions(tags, {tag: {"O": 1} for tag in tags}).best_path(np.zeros((5, len(tags))))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < len(tags) ** 2

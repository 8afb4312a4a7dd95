"""Two further things to ask of a language model, which the product does not ask."""

import json
from collections import Counter

from stored_replies import replies_file

from nluaug_hf.core.utterance import Utterance
from nluaug_hf.generation.batch_files import read_replies
from nluaug_hf.generation.conventions import Conventions, line_of, slots_of
from nluaug_hf.generation.planning import plan
from nluaug_hf.generation.prompts import section, writing_request
from nluaug_hf.generation.requests import Request
from nluaug_hf.generation.silver import GENERATE, Showing
from nluaug_hf.generation.writing import Sieve

VALUES = 40
LIST_VALUES = """\
You list slot values for an assistant's slot model. For each label, write the values that its \
users are most likely to say and that the examples lack. Keep the examples' language, case and \
slot edges. Reply with one "label | value" line for each value, and nothing else."""


def errors_file(sample):
    return replies_file(sample.corpus, sample.seed, "errors").with_suffix(".json")


def note_errors(sample, predict):
    """Store what a model of the gold rows gets wrong in each intent's written rows."""
    rows, errors = sample.written(), {}
    for row, found in zip(rows, predict([row["text"] for row in rows]), strict=True):
        spans = {(slot["start"], slot["end"], slot["label"]) for slot in found["slots"]}
        wrong = [f"({span[2]})" for span in spans ^ set(Utterance.from_row(row).character_spans)]
        wrong += [found["intent"]] * (found["intent"] != row["intent"])
        errors.setdefault(row["intent"], Counter()).update(sorted(set(wrong)))
    errors_file(sample).write_text(json.dumps(errors, sort_keys=True) + "\n")


def aimed_requests(sample):
    """A second round of the first one's size, shared among the intents by their errors."""
    errors = {k: Counter(v) for k, v in json.loads(errors_file(sample).read_bytes()).items()}
    conventions, written = Conventions(sample.gold), {}
    scale = len(sample.gold) / sum(map(Counter.total, errors.values()))
    conventions.sizes = {name: max(1, round(scale * own.total())) for name, own in errors.items()}
    for row in sample.written():
        written.setdefault(row["intent"], []).append(row)
    for orders in plan(conventions, 3, 100):
        request = writing_request(conventions, orders, None, written, 2)
        lines = [
            f"{order.intent}: {' '.join(name for name, _ in errors[order.intent].most_common(4))}"
            for order in orders
        ]
        aim = section("What a first model gets wrong or confuses; aim your utterances at it", lines)
        yield orders, request._replace(prompt="\n".join([request.prompt, *aim]))


def aimed_rows(sample):
    first, replies = sample.written(), read_replies(sample.replies("aimed"))
    sieve = Sieve(Conventions(sample.gold), [*sample.gold, *first])
    asked = aimed_requests(sample)
    rows = [row for orders, request in asked for row in sieve.rows(orders, replies[request.id])]
    showing = Showing(sample.gold, keep_back=False)
    return first + [showing.signed(row, GENERATE, "aimed") for row in rows]


def value_requests(sample):
    conventions = Conventions(sample.gold)
    kinds = conventions.kinds_in(conventions.sizes)
    for start in range(0, len(kinds), 5):
        lines = [conventions.style()]
        for kind in kinds[start : start + 5]:
            uses = [line_of(row) for row in conventions.rows if kind in dict(slots_of(row))]
            lines += section(conventions.usage(kind, 20), uses[:8])
        lines.append(f"Write up to {VALUES} new values of each label.")
        yield Request(LIST_VALUES, "\n".join(lines), 5 * VALUES)


def value_lists(sample):
    lists = {}
    for reply in read_replies(sample.replies("values")).values():
        for label, _, value in (line.partition(" | ") for line in reply.lines()):
            lists.setdefault(label.strip("()"), []).append(value)
    return lists

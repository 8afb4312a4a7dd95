"""A language model's replies as they are kept in replies/, with no text of a corpus."""

import json
import re
from pathlib import Path

from nluaug_hf.generation.batch_files import read_replies

REPLIES = Path(__file__).parent / "replies"


def replies_file(corpus, seed, writer):
    return REPLIES / f"{corpus}-seed{seed}-{writer}.jsonl"


def completion(id, text, finish_reason):
    choice = {"message": {"content": text}, "finish_reason": finish_reason}
    record = {"custom_id": id, "response": {"body": {"choices": [choice]}}}
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n"


def quoting(text, prompt):
    """The text in pieces, with the start and the length of each that is copied from the prompt."""
    pieces = re.split(r"((?m:^\d+ \| \S+ \| |^- )|\[|\]\([^)]*\)|\n)", text)
    return [
        [prompt.index(piece), len(piece)] if number % 2 == 0 and piece in prompt else piece
        for number, piece in enumerate(pieces)
        if piece
    ]


def store(output, stored, prompts=None):
    """Keep only the fields that are read. With `prompts`, what is copied from them is left out."""
    with stored.open("w", encoding="utf-8") as file:
        for id, (text, is_cut_off) in read_replies([Path(output)]).items():
            content = quoting(text, prompts[id]) if prompts else text
            file.write(completion(id, content, "length" if is_cut_off else "stop"))


def restore(stored, prompts, whole):
    """Write the batch output that `store` was given with these `prompts`."""
    with whole.open("w", encoding="utf-8") as file:
        for record in map(json.loads, stored.read_bytes().splitlines()):
            id, [choice] = record["custom_id"], record["response"]["body"]["choices"]
            text = "".join(
                piece if isinstance(piece, str) else prompts[id][piece[0] : sum(piece)]
                for piece in choice["message"]["content"]
            )
            file.write(completion(id, text, choice["finish_reason"]))

"""Answer a batch file with SmolLM2-135M-Instruct, a model far too small for the task.

python benchmarks/weak_model.py requests.jsonl output.jsonl
"""

import json
import sys
from pathlib import Path

from stored_replies import completion
from transformers import pipeline, set_seed

MOST_TOKENS = 200

if __name__ == "__main__":
    requests = list(map(json.loads, Path(sys.argv[1]).read_bytes().splitlines()))
    write = pipeline("text-generation", "HuggingFaceTB/SmolLM2-135M-Instruct", dtype="float32")
    write.tokenizer.padding_side = "left"
    set_seed(0)
    replies = write(
        [request["body"]["messages"] for request in requests],
        batch_size=11,
        max_new_tokens=MOST_TOKENS,
        do_sample=True,
        temperature=0.8,
        return_full_text=False,
    )
    with Path(sys.argv[2]).open("w", encoding="utf-8") as file:
        for request, [reply] in zip(requests, replies, strict=True):
            text = reply["generated_text"]
            is_cut_off = len(write.tokenizer.tokenize(text)) >= MOST_TOKENS - 1
            file.write(completion(request["custom_id"], text, "length" if is_cut_off else "stop"))

"""Train Stanza's tagger, lemmatizer and parser on a treebank, into a folder for `parser=`."""

import json
import random
import tempfile
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock
from stanza.models import lemmatizer, parser, tagger

from ..core.errors import DataError, UsageError
from ..core.files import StrPath, check_output, staged, write_whole
from .parser import PROCESSORS, Parser
from .treebank import Tree, as_spoken, read_treebank, write_treebank

PACKAGE = "treebank"
MAX_HELD_OUT = 300


def train_parser(
    treebanks: Sequence[StrPath],
    *,
    language: str,
    output_dir: StrPath,
    max_steps: int = 1500,
    hidden_size: int = 128,
    seed: int = 0,
    overwrite: bool = False,
) -> dict[str, float]:
    """Pool the CoNLL-U files, train, and return attachment scores on held-out sentences.

    Args:
        language: An ISO 639 code.
        output_dir: A folder of parsers, which can hold many languages.
        max_steps: The parser's steps. The tagger gets half as many.
        hidden_size: The networks' width.
        seed: Decides the held-out sentences and the first weights.
        overwrite: Replace this language's parser.
    """
    if not language.isalpha():
        raise UsageError(f"language must be an ISO 639 code such as 'it', not {language!r}.")
    folder = Path(output_dir).expanduser()
    check_output(folder / language, overwrite)
    trees = [tree for path in treebanks for tree in read_treebank(Path(path))]
    trees = list({tuple(word.text for word in tree): tree for tree in trees}.values())
    if len(trees) < 10:
        raise DataError(f"A parser needs at least 10 different sentences, not {len(trees)}.")
    random.Random(seed).shuffle(trees)
    held_out = min(len(trees) // 10, MAX_HELD_OUT)
    test, validation, train = trees[:held_out], trees[held_out:][:held_out], trees[2 * held_out :]

    with (
        staged(folder / language, overwrite=overwrite) as models,
        tempfile.TemporaryDirectory() as scratch,
    ):
        train_file, validation_file = Path(scratch, "train.conllu"), Path(scratch, "dev.conllu")
        write_treebank(train + [as_spoken(tree) for tree in train], train_file)
        write_treebank(validation, validation_file)

        def flags(processor: str, *switches: str, **options: object) -> list[str]:
            options |= {
                "train_file": train_file,
                "eval_file": validation_file,
                "shorthand": f"{language}_{PACKAGE}",
                "save_dir": models / processor,
                "save_name": f"{PACKAGE}.pt",
                "seed": seed,
            }
            return [f"--{name}" for name in switches] + [f"--{k}={v}" for k, v in options.items()]

        # Far smaller than Stanza's defaults, which need a GPU and pretrained word vectors.
        network = {
            "lang": language,
            "hidden_dim": hidden_size,
            "deep_biaff_hidden_dim": hidden_size,
            "char_hidden_dim": hidden_size // 2,
            "char_emb_dim": 32,
            "transformed_dim": hidden_size // 2,
            "word_cutoff": 3,
            "dropout": 0.3,
            "word_dropout": 0.15,
            "optim": "adam",
            "lr": 3e-3,
            "beta2": 0.95,
            "log_step": 100,
            "augment_nopunct": 0,
        }
        plain = ("no_pretrain", "no_second_optim")
        tagger_steps = max(1, max_steps // 2)
        tagger.main(
            flags(
                "pos",
                *plain,
                "fix_eval_interval",
                **network,
                num_layers=1,
                batch_size=24,
                max_steps=tagger_steps,
                eval_interval=max(1, tagger_steps // 3),
            )
        )
        lemmatizer.main(flags("lemma", "dict_only"))
        parser.main(
            flags(
                "depparse",
                *plain,
                "no_checkpoint",
                **network,
                num_layers=2,
                batch_size=500,
                max_steps=max_steps,
                eval_interval=max(1, max_steps // 6),
            )
        )
    _register(folder, language)
    scores = _attachment_scores(Parser(language, folder), test)
    scores |= {"train_sentences": len(train), "test_sentences": len(test)}
    (folder / language / "scores.json").write_text(json.dumps(scores, indent=2) + "\n")
    return scores


def _register(folder: Path, language: str) -> None:
    """Add the language to the index by which Stanza finds a folder's models."""
    index = folder / "resources.json"
    with FileLock(folder / ".lock"):
        resources = json.loads(index.read_text(encoding="utf-8")) if index.exists() else {}
        resources[language] = {
            "packages": {"default": dict.fromkeys(PROCESSORS, PACKAGE)},
            **{processor: {PACKAGE: {}} for processor in PROCESSORS},
        }
        write_whole(index, json.dumps(resources, indent=2))


def _attachment_scores(model: Parser, gold: list[Tree]) -> dict[str, float]:
    predicted = model.parse([[word.text for word in tree] for tree in gold])
    unlabelled = labelled = 0
    for tree, (heads, deprels) in zip(gold, predicted, strict=True):
        for word, head, deprel in zip(tree, heads, deprels, strict=True):
            unlabelled += word.head == head
            same_relation = word.deprel.partition(":")[0] == deprel.partition(":")[0]
            labelled += word.head == head and same_relation
    words = sum(map(len, gold))
    return {"uas": unlabelled / words, "las": labelled / words}

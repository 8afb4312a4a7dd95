"""The `nluaug` command line. Only the standard library loads until a command runs."""

import argparse
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from .. import __version__
from ..core.errors import UsageError
from ..corpora import CORPORA


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else list(argv)
    arguments = vars(_parser(words).parse_args(words))
    command = arguments.pop("command").replace("-", "_")
    from . import commands

    logger = logging.getLogger("nluaug_hf")
    handler, level = _Handler(), logger.level
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        getattr(commands, command)(**commands.python_options(arguments))
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (UsageError, OSError) as error:
        logger.error("nluaug: error: %s", error)
        return 1
    except KeyboardInterrupt:
        return 130
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)
    return 0


def run_recipe(command: str) -> int:
    """For the scripts in `recipes/`, whose first argument is the recipe."""
    words = sys.argv[1:]
    has_recipe = bool(words) and not words[0].startswith("-")
    return main([command, *["--recipe"] * has_recipe, *words])


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        from tqdm import tqdm

        from ..display.terminal import printable

        tqdm.write("\n".join(map(printable, record.getMessage().split("\n"))), file=sys.stderr)


def _parser(words: list[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="nluaug", description="Augment intent and slot data, and train a joint model on it."
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, help: str, **options: Any) -> argparse.ArgumentParser:
        # A flag that is not given is left out, so that the Python defaults are the only ones.
        return commands.add_parser(
            name,
            help=help,
            description=help,
            argument_default=argparse.SUPPRESS,
            allow_abbrev=False,
            **options,
        )

    augment = command("augment", "Write the data with its variants (slot_sub by default).")
    _add_data(augment)
    _flag(augment, "output", "a file, by its suffix, or a folder of Parquet", required=True)
    _flag(augment, "output_format", "the output's format, where its path does not say")
    _flag(augment, "split", "write only this split")
    _switch(augment, "overwrite", "replace an existing output")

    preview = command("preview", "Show some rows with their variants (slot_sub by default).")
    _add_data(preview)
    _flag(preview, "rows", "how many originals to show (10)", type=int)
    _flag(preview, "output", "write an HTML page in place of printing")
    _switch(preview, "overwrite", "replace an existing page")

    train = command(
        "train",
        "Fine-tune a joint model, save it and score it.",
        epilog="Any other recipe key or TrainingArguments field is a flag too: --max-steps 400.",
    )
    _add_data(train, nargs="?")
    _flag(train, "output_dir", "the folder for the model")
    _flag(train, "recipe", "a YAML file, or a shipped recipe: default, best, fast, paper, ...")
    _flag(train, "model_name_or_path", "the encoder (multilingual BERT)")
    _switch(train, "overwrite", "replace an existing model")

    compare = command(
        "compare",
        "Train with and without augmentation, and say whether it helps.",
        epilog="Any flag of `nluaug train` works too. The same command again resumes the study.",
    )
    _add_source(compare, nargs="*")
    _add_grid(compare)
    for name, trains in (("train", train), ("compare", compare)):
        if words[:1] == [name]:
            _add_recipe_keys(trains, words)

    report = command("report", "Print a study's tables and write its page, from its records.")
    report.add_argument("studies", nargs="+", help="study folders or runs.jsonl files")
    _flag(report, "output", "the HTML page (report.html beside the first records)")
    _switch(report, "overwrite", "replace a file that is not an earlier report")

    predict = command("predict", "Print the intent and slots of each text as a line of JSON.")
    predict.add_argument("model", help="a trained model's folder or Hub id")
    predict.add_argument("texts", nargs="*", help="texts or a file; by default standard input")
    _flag(predict, "file", "a data file, or a text file with one utterance on each line")
    _flag(predict, "output", "write to this file in place of printing")
    _switch(predict, "overwrite", "replace an existing output")

    push = command("push", "Publish data, or a trained model's folder, on the Hub.")
    _add_data(push)
    push.add_argument("repo_id", help="such as me/bot")
    _flag(push, "config_name", "the dataset config (the augmentation's name)")
    visibility = push.add_mutually_exclusive_group()
    visibility.add_argument("--private", type=_boolean, nargs="?", const=True, help="the default")
    visibility.add_argument(
        "--public", "--no-private", dest="private", action="store_false", help="private=False"
    )

    trainer = command("train-parser", "Train a Stanza parser on CoNLL-U files, for --parser.")
    trainer.add_argument("treebanks", nargs="+", help="CoNLL-U files, pooled")
    _flag(trainer, "language", "ISO 639 code", required=True)
    _flag(trainer, "output_dir", "a folder of parsers; it can hold many languages", required=True)
    _flag(trainer, "max_steps", "the parser's steps; the tagger gets half (1500)", type=int)
    _flag(trainer, "hidden_size", "the networks' width (128)", type=int)
    _flag(trainer, "seed", "for the held-out sentences and the weights (0)", type=int)
    _switch(trainer, "overwrite", "replace this language's parser")
    return parser


def _add_source(parser: argparse.ArgumentParser, **source_options: Any) -> None:
    parser.add_argument(
        "source", help=f"a file, a folder or a corpus: {', '.join(CORPORA)}", **source_options
    )
    _flag(parser, "data_dir", "the folder with a named corpus's files")
    _flag(parser, "language", "ISO 639 code, for rows that do not give theirs")
    _flag(parser, "format", "rasa, seq, conll, massive, jsonl, parquet, csv or tsv")
    _flag(parser, "columns", "your column names: text=frase,intent=classe")
    _switch(parser, "skip_bad_rows", "leave out and count malformed rows")
    _flag(parser, "parser", "a folder of Stanza models, in place of the published ones")
    _flag(parser, "num_proc", "processes for augmenting", type=int)
    _flag(parser, "cache_dir", "in place of the datasets cache")


def _add_data(parser: argparse.ArgumentParser, **source_options: Any) -> None:
    _add_source(parser, **source_options)
    _flag(parser, "train_fraction", "the share of the training rows to keep", type=float)
    _flag(
        parser,
        "augmentation",
        "auto, slot_sub, crop, rotate, combine, repeat or none; several with commas; or YAML "
        "such as '{name: rotate, n: 2}'",
        action="append",
    )
    _flag(parser, "n", "variants per row, for each operation", type=int)
    _flag(parser, "values", "a file or folder of your own slot values, for auto and slot_sub")
    _flag(parser, "seed", "for sampling, augmentation and training (0)", type=int)


def _add_grid(parser: argparse.ArgumentParser) -> None:
    _flag(parser, "output_dir", "the folder for runs.jsonl and report.html")
    _flag(parser, "recipe", "a YAML file, or a shipped recipe: default, paper/table2, ...")
    for name, single, help in (
        ("augmentations", "augmentation", "each is compared with none: slot_sub,rotate (slot_sub)"),
        ("n", "n", "variants per row to choose among on validation data: 2,5,10"),
        ("train_fractions", "train_fraction", "shares of the training rows: 0.1,0.2 (1)"),
        ("seeds", "seeds", "how many, or which: 0,3,7 (as few as can be significant)"),
    ):
        _flag(
            parser, name, help, single, nargs="+", action="extend", dest=f"list:{name}", metavar="X"
        )
    _flag(parser, "folds", "for data with no test split (5)", type=int)
    _switch(parser, "keep_models", "save each run's model")
    _switch(parser, "dry_run", "count the rows and steps, and train nothing")


def _add_recipe_keys(parser: argparse.ArgumentParser, words: list[str]) -> None:
    """Accept every other flag that was typed. The recipe then checks its name and its value."""
    typed = (word.partition("=")[0] for word in words if word.startswith("--") and word[2:])
    for flag in dict.fromkeys(flag.replace("_", "-") for flag in typed):
        name = flag[2:].replace("-", "_")
        # The parser refuses a flag that it has already.
        with suppress(argparse.ArgumentError):
            _flag(parser, name, argparse.SUPPRESS, nargs="?", const="true", dest=f"setting:{name}")


def _flag(
    parser: argparse.ArgumentParser, name: str, help: str, *aliases: str, **options: Any
) -> None:
    """Spelt with dashes or, as in Python, with underscores."""
    names = (name, *aliases)
    spellings = dict.fromkeys(f"--{form}" for n in names for form in (n.replace("_", "-"), n))
    parser.add_argument(*spellings, help=help, **options)


def _switch(parser: argparse.ArgumentParser, name: str, help: str) -> None:
    _flag(parser, name, help, action="store_true")


def _boolean(word: str) -> bool:
    if word.lower() not in ("true", "false"):
        raise argparse.ArgumentTypeError(f"expected true or false, not {word!r}")
    return word.lower() == "true"

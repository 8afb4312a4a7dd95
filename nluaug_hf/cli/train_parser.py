from typing import Annotated

from typer import Argument, Option

from ._flags import Overwrite, given


def train_parser(
    treebanks: Annotated[list[str], Argument(help="CoNLL-U files, pooled.")],
    language: Annotated[str, Option(help="An ISO 639 code.")],
    output_dir: Annotated[str, Option(help="A folder of parsers; it can hold many languages.")],
    max_steps: Annotated[int | None, Option(help="The tagger gets half as many (1500).")] = None,
    hidden_size: Annotated[int | None, Option(help="The networks' width (128).")] = None,
    seed: Annotated[int | None, Option(help="For the hold-out and the weights (0).")] = None,
    overwrite: Overwrite = False,
) -> None:
    """Train a Stanza parser on CoNLL-U files, for --parser."""
    from ..parsing import training

    options = given(max_steps=max_steps, hidden_size=hidden_size, seed=seed, overwrite=overwrite)
    scores = training.train_parser(treebanks, language=language, output_dir=output_dir, **options)
    print(f"UAS {scores['uas']:.1%}, LAS {scores['las']:.1%} on held-out sentences")

from typing import Annotated, Any

from typer import Argument

from ._command import with_flags_of


@with_flags_of("parsing.training.train_parser")
def train_parser(
    treebanks: Annotated[list[str], Argument(help="CoNLL-U files, pooled.")], **options: Any
) -> None:
    """Train a Stanza parser on CoNLL-U files, for --parser."""
    from ..parsing import training

    scores = training.train_parser(treebanks, **options)
    print(f"UAS {scores['uas']:.1%}, LAS {scores['las']:.1%} on held-out sentences")

from functools import partial
from typing import Annotated, Any

from typer import Option

import nluaug_hf as nlu

from ._asking import ask, asking
from ._flags import SEVERAL, Data


@asking("data.translating.translate")
def translate(
    source: Data,
    to: Annotated[list[str], Option(help="Languages, such as de pt-BR.", metavar=SEVERAL)],
    **options: Any,
) -> None:
    """Have a language model write the training rows in other languages."""
    tags = [tag for text in to for tag in text.split(",")]
    ask(partial(nlu.translate, source, tags), source, **options)

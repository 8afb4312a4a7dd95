from typing import Annotated, Any

from typer import Argument

import nluaug_hf as nlu

from ._command import with_flags_of
from ._flags import Data


@with_flags_of("api.distilling.distill")
def distill(
    model: Annotated[str, Argument(help="A trained model's folder or Hub id.")],
    source: Data,
    **options: Any,
) -> None:
    """Teach a tiny model to answer as a trained one does, for a small device."""
    nlu.distill(model, source, **options)

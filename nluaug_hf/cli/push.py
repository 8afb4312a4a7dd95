from typing import Annotated, Any

from typer import Argument, Option

import nluaug_hf as nlu

from ..core.errors import UsageError
from ._arguments import SOURCE
from ._command import with_flags_of
from ._files import read_quietly
from ._flags import Data, N, Values, given, with_operations


@with_flags_of(SOURCE, "publishing.hub.push_to_hub")
def push(
    source: Data,
    repo_id: Annotated[str, Argument(help="Such as me/bot.")],
    private: Annotated[bool | None, Option("--private", help="The default.")] = None,
    public: Annotated[bool, Option("--public", "--no-private", help="Let anyone read it.")] = False,
    n: N = None,
    values: Values = None,
    **options: Any,
) -> None:
    """Publish data, or a trained model's folder, on the Hub."""
    from ..core.rows import corpora_in
    from ..data.source import Source
    from ..publishing.hub import check_config_name, is_model_folder
    from ..publishing.repository import Repository

    if public and private:
        raise UsageError("Give --private or --public, not both.")
    private = False if public else private
    data: Any = source
    settings = {name: options.pop(name) for name in options.keys() - Source.model_fields}
    if not is_model_folder(source):
        options = with_operations(options, None, n, values)
        check_config_name(settings.get("config_name"))
        repository = Repository(repo_id, "dataset", private)
        as_read = read_quietly(source, **options).values()
        repository.look_up(corpora_in(cell for rows in as_read for cell in rows.unique("corpus")))
        data = nlu.load_dataset(source, **options)
    elif options or given(n=n, values=values):
        raise UsageError(f"{source} is a model, so the flags for data do not apply.")
    print(nlu.push_to_hub(data, repo_id, private=private, **settings))

from typing import Annotated, Any

from typer import Argument, Option

import nluaug_hf as nlu

from ..core.errors import UsageError
from ._checks import read_quietly
from ._flags import Data, N, Values, given, with_operations


def push(
    source: Data,
    repo_id: Annotated[str, Argument(help="Such as me/bot.")],
    config_name: Annotated[str | None, Option(help="By default the augmentation's.")] = None,
    private: Annotated[bool | None, Option("--private", help="The default.")] = None,
    public: Annotated[bool, Option("--public", "--no-private", help="Let anyone read it.")] = False,
    publish_logs: Annotated[
        bool, Option("--publish-logs", help="Let rows made from logs go to a public repo.")
    ] = False,
    publish_values: Annotated[
        bool, Option("--publish-values", help="Let a model's value lists go to a public repo.")
    ] = False,
    n: N = None,
    values: Values = None,
    **options: Any,
) -> None:
    """Publish data, or a trained model's folder, on the Hub."""
    from ..core.rows import corpora_in
    from ..publishing.hub import check_config_name, is_model_folder
    from ..publishing.repository import Repository

    if public and private:
        raise UsageError("Give --private or --public, not both.")
    private = False if public else private
    data: Any = source
    if not is_model_folder(source):
        options = with_operations(options, None, n, values)
        check_config_name(config_name)
        repository = Repository(repo_id, "dataset", private)
        as_read = read_quietly(source, **options).values()
        repository.look_up(corpora_in(cell for rows in as_read for cell in rows.unique("corpus")))
        data = nlu.load_dataset(source, **options)
    elif options or given(n=n, values=values):
        raise UsageError(f"{source} is a model, so the flags for data do not apply.")
    allowed: dict[str, Any] = {"publish_logs": publish_logs, "publish_values": publish_values}
    print(nlu.push_to_hub(data, repo_id, config_name=config_name, private=private, **allowed))

from typing import Annotated

from typer import Option

from ..serving.options import ServerOptions
from ._flags import Model, Threshold


def serve(
    model: Model,
    host: Annotated[str, Option(help="0.0.0.0 lets other machines in.")] = ServerOptions.host,
    port: Annotated[int, Option(help="0 takes a free one.")] = ServerOptions.port,
    wyoming_port: Annotated[int | None, Option(help="Also answer Home Assistant here.")] = None,
    threshold: Threshold = None,
    max_queue: Annotated[int, Option(help="How many texts may wait.")] = ServerOptions.max_queue,
    log_text: Annotated[bool, Option("--log-text", help="Print each prediction.")] = False,
) -> None:
    """Answer requests over HTTP, as Rasa's NLU, and for Home Assistant.

    Set NLUAUG_TOKEN to ask callers for a token.
    """
    from ..serving import server
    from ..shipping.opening import open_model

    options = ServerOptions(host, port, wyoming_port, max_queue, log_text)
    server.serve(open_model(model, threshold=threshold), options)

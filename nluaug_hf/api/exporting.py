"""`export`: from a trained model to a small folder that runs without torch, with its card.

torch takes seconds to load, so it is imported only once the arguments have been checked.
"""

import json
import logging
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..core.errors import check_boolean
from ..core.files import StrPath, staged
from ..display.export_view import export_text
from ..inference.exported import CONFIG_FILE, check_model_name, exported_config, folder_of
from ..inference.interpreter import checked_texts
from ..shipping.checking import CHECKED_TEXTS, agreement, costs, refuse_unlike
from ..shipping.output import files_in, refuse_output
from ..shipping.remixing import remixed
from ..shipping.sample import DIGESTS_FILE, read_sample, sampled
from ..training import METRICS_FILE, RUN_FILE
from .training import add_model_card

logger = logging.getLogger(__name__)

_LEAST_AGREEMENT = 0.9


def export(
    model: StrPath,
    output: StrPath,
    *,
    texts: Iterable[str] | None = None,
    trim_vocabulary: bool = True,
    int8: bool = True,
    overwrite: bool = False,
    token: str | None = None,
) -> dict[str, Any]:
    """Write a trained model as an ONNX folder for `Predictor`, and check it against the original.

    Args:
        model: The folder that `train` wrote, or a repo on the Hub.
        output: The folder to write.
        texts: Texts like those that users will type, to check on. By default the validation texts
            that `train` left in the model's folder.
        trim_vocabulary: Store word pieces more coarsely the less they are like the data's.
        int8: Round the weights, which makes the model smaller and faster.
        overwrite: Replace an earlier export. No other files are ever replaced.
        token: A Hub token, for a private repo.

    Returns:
        The export's size, its speed, and the share of the texts on which it agrees.
    """
    for name, flag in {"trim_vocabulary": trim_vocabulary, "int8": int8}.items():
        check_boolean(name, flag)
    output = Path(output).expanduser()
    check_model_name(model)
    refuse_output(output, overwrite)
    given = [] if texts is None else checked_texts(texts)

    from ..inference.predictor import Predictor
    from ..model import pipeline
    from ..shipping.exporting import ExportFolder
    from ..shipping.shrinking import OneWindow, shrunk

    original = pipeline(model, token=token, device="cpu")
    source = folder_of(model, [RUN_FILE, METRICS_FILE], token)
    real = sampled(given) or read_sample(source)
    # A model from the Hub comes with no text of its data. Its label names still run the graph.
    names = [*original.spec.intent_labels, *original.spec.slot_labels]
    checked = real or sampled(name.replace("_", " ") for name in names)
    checked = checked + remixed(original.interpreter.encoder(checked), CHECKED_TEXTS - len(checked))
    network = (
        shrunk(original, checked, real, trim_vocabulary) if int8 else OneWindow(original.model)
    )
    with shipped_to(output, source, overwrite) as draft:
        folder = ExportFolder(draft, original, network, int8)
        exported = Predictor(draft)
        readings = original.read(checked), exported.read(checked)
        refuse_unlike(*readings)
        folder.add_facts(
            texts=len(checked),
            texts_are_real=bool(real),
            real_texts=len(real),
            **agreement(*readings),
            **costs(original, exported, checked),
        )
    facts = folder.facts
    logger.warning("%s", export_text(facts, output))
    if real and min(facts["same_intent"], facts["same_slots"]) < _LEAST_AGREEMENT:
        logger.warning("That is a large change. For the original's answers, use --no-int8.")
    return facts


@contextmanager
def shipped_to(output: Path, source: Path, overwrite: bool) -> Iterator[Path]:
    """Yields an empty draft of `output`, and then adds a card and the records in `source`."""
    from ..shipping.exporting import write_json

    with staged(output, last=CONFIG_FILE, stale=_files_of(output), overwrite=overwrite) as draft:
        draft.mkdir()
        if (source / DIGESTS_FILE).is_file():
            shutil.copyfile(source / DIGESTS_FILE, draft / DIGESTS_FILE)
        yield draft
        if all((source / name).is_file() for name in (RUN_FILE, METRICS_FILE)):
            shutil.copyfile(source / METRICS_FILE, draft / METRICS_FILE)
            record = json.loads((source / RUN_FILE).read_bytes())
            # These are the files that are pushed. The digests tell of the user's rows.
            files = sorted({RUN_FILE, *files_in(draft)} - {DIGESTS_FILE})
            write_json(draft / RUN_FILE, record | {"files": files})
            add_model_card(draft, output)


def _files_of(folder: Path) -> list[Path]:
    """What an earlier export wrote here, if there is one."""
    if not (exported_config(folder) and (folder / RUN_FILE).is_file()):
        return []
    listed = {DIGESTS_FILE, *json.loads((folder / RUN_FILE).read_bytes())["files"]}
    return [path for name, path in files_in(folder).items() if name in listed]

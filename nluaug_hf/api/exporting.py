"""`export`: from a trained model to a small folder that runs without torch, with its card."""

import json
import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..core.errors import check_boolean
from ..core.files import StrPath, refuse_existing, staged
from ..display.export_view import export_text
from ..inference.exported import CONFIG_FILE, exported_config, folder_of
from ..inference.interpreter import checked_texts
from ..model import pipeline
from ..model.scripts import scripts_of
from ..shipping.exporting import files_in, refuse_clash, write_export, write_json
from ..shipping.sample import read_sample, sampled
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
        texts: Texts to check on, whose scripts are kept too. By default the validation texts that
            `train` left in the model's folder.
        trim_vocabulary: Keep only the pieces of ASCII and of the scripts that the data uses.
        int8: Round the weights to 8 bits, which makes the model smaller and faster.
        overwrite: Replace an earlier export. No other files are ever replaced.
        token: A Hub token, for a private repo.

    Returns:
        The export's size, its speed, and the share of the texts on which it agrees.
    """
    for name, flag in {"trim_vocabulary": trim_vocabulary, "int8": int8}.items():
        check_boolean(name, flag)
    output = Path(output).expanduser()
    refuse_clash(output)
    refuse_existing(output, overwrite)
    given = [] if texts is None else checked_texts(texts)
    original = pipeline(model, token=token, device="cpu")
    source, config = folder_of(model, [RUN_FILE, METRICS_FILE], token), original.model.config
    scripts = None
    if trim_vocabulary and (given or config.scripts is not None):
        scripts = {*(config.scripts or ()), *scripts_of(given)}
    real_texts = sampled(given) or read_sample(source)
    # A model from the Hub comes with no text of its data. Its label names still run the graph.
    names = [*config.intent_labels, *config.slot_labels]
    checked_on = real_texts or sampled(name.replace("_", " ") for name in names)

    with staged(output, last=CONFIG_FILE, stale=_files_of(output), overwrite=overwrite) as draft:
        draft.mkdir()
        facts = write_export(original, draft, checked_on, scripts, int8, bool(real_texts))
        if all((source / name).is_file() for name in (RUN_FILE, METRICS_FILE)):
            (draft / METRICS_FILE).write_bytes((source / METRICS_FILE).read_bytes())
            files = [RUN_FILE, *(path.relative_to(draft).as_posix() for path in files_in(draft))]
            record = json.loads((source / RUN_FILE).read_bytes())
            write_json(draft / RUN_FILE, record | {"files": sorted(files)})
            add_model_card(draft, output)
    logger.warning("%s", export_text(facts, output))
    if real_texts and min(facts["same_intent"], facts["same_slots"]) < _LEAST_AGREEMENT:
        logger.warning("That is a large change. For the original's answers, use --no-int8.")
    return facts


def _files_of(folder: Path) -> list[Path]:
    """What an earlier export wrote here, if there is one."""
    if not (exported_config(folder) and (folder / RUN_FILE).is_file()):
        return []
    listed = set(json.loads((folder / RUN_FILE).read_bytes())["files"])
    return [path for path in files_in(folder) if path.relative_to(folder).as_posix() in listed]

"""The joint metric, in the folder layout that `evaluate.load` expects."""

from typing import Any


def metric(**options: Any) -> Any:
    """The scores of `score` as an `evaluate.Metric`, for a training loop of your own.

    Its predictions and references are rows with `intent` and `slots`, one tag for each word.

    Args:
        options: Those of `evaluate.Metric`, such as `num_process` and `process_id`.
    """
    from .joint_metric import JointMetric

    return JointMetric(**options)

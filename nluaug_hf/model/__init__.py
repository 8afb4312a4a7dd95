"""The joint model. Importing this registers it with `AutoModel` and `transformers.pipeline`."""

from transformers import AutoConfig, AutoModel

from .collator import JointCollator
from .configuration import JointConfig
from .modeling import JointModel
from .pipeline import JointPipeline, TorchInterpreter
from .pretrained import load_pipeline as pipeline

__all__ = [
    "JointCollator",
    "JointConfig",
    "JointModel",
    "JointPipeline",
    "TorchInterpreter",
    "pipeline",
]

AutoConfig.register(JointConfig.model_type, JointConfig)
AutoModel.register(JointConfig, JointModel)

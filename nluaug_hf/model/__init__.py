"""The joint model. Importing this registers it with `AutoModel` and `transformers.pipeline`."""

from transformers import AutoConfig, AutoModel
from transformers.pipelines import PIPELINE_REGISTRY

from .collator import JointCollator
from .configuration import JointConfig
from .modeling import JointModel
from .pipeline import TASK, JointPipeline, pipeline

__all__ = ["JointCollator", "JointConfig", "JointModel", "JointPipeline", "pipeline"]

AutoConfig.register(JointConfig.model_type, JointConfig)
AutoModel.register(JointConfig, JointModel)
PIPELINE_REGISTRY.register_pipeline(
    TASK, pipeline_class=JointPipeline, pt_model=AutoModel, type="text"
)

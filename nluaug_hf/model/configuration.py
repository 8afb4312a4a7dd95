"""The joint model's configuration: its encoder, its labels, and how it reads text."""

from typing import Any, ClassVar

from transformers import AutoConfig, PreTrainedConfig

from ..inference.spec import ModelSpec


class JointConfig(PreTrainedConfig, ModelSpec):
    """A ModelSpec, with the encoder's config and the `dropout` before the heads.

    `scope_size` is the number of centres in the model's Scope, or 0 if it has none.
    With `has_linear_head`, the intent head reads the unit vector, and the model has an NgramHead.
    """

    model_type = "nluaug_joint"
    sub_configs: ClassVar[dict[str, Any]] = {"encoder_config": AutoConfig}

    def __init__(self, encoder_config: Any = None, *labels: list[str], **kwargs: Any) -> None:
        # Copied, because transformers resets a sub-config's attention implementation, and an
        # encoder that shared this object would stop masking its padding.
        if isinstance(encoder_config, PreTrainedConfig):
            encoder_config = encoder_config.to_dict()
        # The encoder's name is left out, since it may be a private path.
        fields = {**(encoder_config or {"model_type": "bert"}), "_name_or_path": ""}
        self.encoder_config = AutoConfig.for_model(**fields)
        given: dict[str, Any] = dict(zip(("slot_labels", "intent_labels"), labels, strict=False))
        given["max_positions"] = getattr(self.encoder_config, "max_position_embeddings", 514)
        defaults: dict[str, Any] = vars(ModelSpec()) | {
            "dropout": 0.1,
            "scope_size": 0,
            "has_linear_head": False,
        }
        super().__init__(**defaults | kwargs | given)

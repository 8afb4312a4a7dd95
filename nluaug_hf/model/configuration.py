"""The joint model's configuration: its encoder, its labels, and how it reads text."""

from typing import Any, ClassVar

from transformers import AutoConfig, PreTrainedConfig

FORMAT_VERSION = 1


class JointConfig(PreTrainedConfig):
    """`segmentation`, `lowercase` and `language` say how the training text was cut into words."""

    model_type = "nluaug_joint"
    sub_configs: ClassVar[dict[str, Any]] = {"encoder_config": AutoConfig}

    def __init__(
        self,
        encoder_config: PreTrainedConfig | dict[str, Any] | None = None,
        slot_labels: list[str] | None = None,
        intent_labels: list[str] | None = None,
        dropout: float = 0.1,
        mean_pooling: bool = False,
        constrained_decoding: bool = True,
        tag_pairs: dict[str, dict[str, float]] | None = None,
        segmentation: str = "icu",
        lowercase: bool = False,
        language: str | None = None,
        corpora: list[str] | None = None,
        format_version: int = FORMAT_VERSION,
        **kwargs: Any,
    ) -> None:
        # A copy: a parent config resets its sub-configs' attention, and an encoder that shared
        # this one would stop masking its padding.
        if isinstance(encoder_config, PreTrainedConfig):
            encoder_config = encoder_config.to_dict()
        # Without the name, which may be a private path.
        fields = {**(encoder_config or {"model_type": "bert"}), "_name_or_path": ""}
        self.encoder_config = AutoConfig.for_model(**fields)
        self.slot_labels = slot_labels or ["O"]
        self.intent_labels = intent_labels or []
        self.dropout = dropout
        self.mean_pooling = mean_pooling
        self.constrained_decoding = constrained_decoding
        self.tag_pairs = tag_pairs
        self.segmentation = segmentation
        self.lowercase = lowercase
        self.language = language
        # The training data's licences follow from these.
        self.corpora = corpora or []
        self.format_version = format_version
        super().__init__(**kwargs)

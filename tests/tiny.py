"""Real architectures and tokenizers, a few thousand parameters in size."""

import string

import torch
from transformers import AutoConfig, AutoModel, BertTokenizer, XLMRobertaTokenizer

# ELECTRA stands for the encoders that the tuned path does not know.
KINDS = ("bert", "xlm-roberta", "distilbert", "electra")
LETTERS = string.ascii_letters + string.digits + "àèéìòù"


def save_encoder(kind, words, folder):
    if kind == "xlm-roberta":
        pieces = [
            "<s>",
            "<pad>",
            "</s>",
            "<unk>",
            "<mask>",
            "▁",
            *LETTERS,
            *(f"▁{w}" for w in words),
        ]
        tokenizer = XLMRobertaTokenizer(vocab=[(piece, -1.0) for piece in pieces])
    else:
        pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *LETTERS, *words]
        pieces = dict.fromkeys([*pieces, *(f"##{letter}" for letter in LETTERS)])
        tokenizer = BertTokenizer({p: n for n, p in enumerate(pieces)}, do_lower_case=False)
    width = {"hidden_dim": 64} if kind == "distilbert" else {"intermediate_size": 64}
    config = AutoConfig.for_model(
        kind,
        vocab_size=len(tokenizer),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        max_position_embeddings=64,
        pad_token_id=tokenizer.pad_token_id,
        **width,
    )
    torch.manual_seed(0)
    model = AutoModel.from_config(config)
    # As in a pretrained encoder, words differ clearly. By default training does not change them.
    torch.nn.init.normal_(model.get_input_embeddings().weight, std=0.2)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder

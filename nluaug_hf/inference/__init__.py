"""From text to ids and from logits to slots, with neither torch nor transformers."""

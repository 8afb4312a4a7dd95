"""Text that carries its own tags: CoNLL, JointBERT's folders and their relatives."""

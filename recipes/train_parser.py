"""Train Stanza's tagger and parser on CoNLL-U files, into a folder for `parser=`.

python recipes/train_parser.py it_isdt-ud-train.conllu --language it --output-dir parsers
"""

import sys

from nluaug_hf.cli import main

if __name__ == "__main__":
    sys.exit(main(["train-parser", *sys.argv[1:]]))

"""Build every augmentation of a corpus and push each as a config of one repo.

python recipes/push.py demo me/demo-augmented
python recipes/push.py fb-es me/fb-es-augmented --data-dir fb --train-fraction 0.1
"""

import sys

from nluaug_hf.cli import main
from nluaug_hf.operations import OPERATIONS

if __name__ == "__main__":
    for name in ("none", *OPERATIONS):
        if status := main(["push", *sys.argv[1:], "--augmentation", name, "--config-name", name]):
            sys.exit(status)

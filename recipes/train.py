"""Train from a recipe. Any key can be overridden by a flag.

accelerate launch recipes/train.py recipes/default/fb-es.yaml --seed 3
accelerate launch -m nluaug_hf.recipes.train default/fb-es --seed 3
"""

import sys

from nluaug_hf.cli import run_recipe

if __name__ == "__main__":
    sys.exit(run_recipe("train"))

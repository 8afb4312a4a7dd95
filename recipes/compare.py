"""Run a study from a recipe. The launcher's processes share out its runs.

accelerate launch recipes/compare.py recipes/paper/table2.yaml
accelerate launch -m nluaug_hf.recipes.compare paper/table2 --seeds 3
"""

import sys

from nluaug_hf.cli import run_recipe

if __name__ == "__main__":
    sys.exit(run_recipe("compare"))

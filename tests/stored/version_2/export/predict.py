"""Print a line of JSON for each argument or, with none, for each line of standard input.

pip install -r requirements.txt
python predict.py "a text" "another text"
"""

import json
import sys
from pathlib import Path

from nluaug_runtime import Predictor

if __name__ == "__main__":
    sys.stdin.reconfigure(encoding="utf-8-sig")
    sys.stdout.reconfigure(encoding="utf-8")
    texts = sys.argv[1:] or (line.rstrip("\n") for line in sys.stdin if line.strip())
    try:
        for prediction in Predictor(Path(__file__).parent)(texts):
            print(json.dumps(prediction, ensure_ascii=False), flush=True)
    except ValueError as error:
        sys.exit(f"error: {error}")

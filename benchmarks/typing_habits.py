"""What each typing habit costs the models that `recipes` trained, on 1,000 of their test rows."""

from random import Random

import nluaug_hf as nlu
from nluaug_hf.core.segmentation import without_accents

from .corpora import CORPORA, load
from .harness import Results
from .recipes import folder_of

# Greetings, and then thanks. Each has a word that training does not use. A large language model
# wrote them without seeing training's lists.
UNTAUGHT = {
    "en": (
        "Hi again|Yo|Hiya|Howdy|Hello my friend|Greetings",
        "cheers|much appreciated|thanks in advance|thank you kindly|appreciate it|many thanks|ta",
    ),
    "it": (
        "Salve|Ehilà|Ciao di nuovo|Buondì|Ciao caro|Rieccomi|Ciao come va",
        "per cortesia|grazie tante|grazie in anticipo|gentilmente|molto gentile|grazie infinite"
        "|se non disturbo|grazie ancora",
    ),
    "tr": (
        "Merhabalar|Selamlar|Selamün aleyküm|Tekrar merhaba|Slm|Kolay gelsin|Selam dostum"
        "|Hayırlı sabahlar",
        "sağ olasın|eyvallah|şimdiden teşekkürler|sana zahmet|rica etsem|tşk|eline sağlık"
        "|çok sağ olun",
    ),
}


def habits(language, rng):
    """Each is a function of one word, what goes before the text, and what goes after it."""
    greetings, thanks = (phrases.split("|") for phrases in UNTAUGHT[language])

    def upper(word):
        return (word.replace("i", "İ") if language == "tr" else word).upper()

    def capital(word):
        return upper(word[:1]) + word[1:]

    return {
        "as it is": {},
        "a capital and a full stop": {"first": capital, "after": lambda: "."},
        "closing marks": {"after": lambda: rng.choice(["...", "?!", "!!!", " ?", "…", " :)"])},
        "an emoji": {"after": lambda: rng.choice([" 🙏🏽", "😊", " 👍🏿👍🏿", " ❤️", " 🤷‍♀️"])},
        "inner marks": {"gap": lambda: rng.choice([", ", ":", " - ", "... ", *" " * 12])},
        "a greeting": {"before": lambda: rng.choice(greetings) + ", "},
        "thanks": {"after": lambda: ", " + rng.choice(thanks)},
        "capitals": {"each": upper},
        "Title Case": {"each": capital},
        "no accents": {"each": without_accents},
        "curly apostrophes": {"each": lambda word: word.replace("'", "’")},
        "invisible marks": {"before": lambda: "\u200e", "each": "\u200b".join},
    }


def typed(row, first=str, each=str, before=str, after=str, gap=None):
    tokens, tags, text = [], [], ""
    for at, (word, tag) in enumerate(zip(row["tokens"], row["slots"], strict=True)):
        lead = before() if at == 0 else gap() if gap and not tag.startswith("I-") else " "
        word = each(first(word) if at == 0 else word)
        tokens += [*lead.split(), word]
        tags += ["O"] * len(lead.split()) + [tag]
        text += lead + word
    end = after()
    tokens, tags = tokens + end.split(), tags + ["O"] * len(end.split())
    return row | {"text": text + end, "tokens": tokens, "slots": tags}


def measure(corpus, seed, split):
    predict, rng = nlu.pipeline(folder_of(corpus, seed)), Random(0)
    # Most habits leave the network's input as it was, so it need not run again.
    run_batch, known = predict.interpreter.run_batch, {}

    def run_new(windows):
        new = [window for window in windows if window not in known]
        known.update(zip(new, run_batch(new) if new else (), strict=True))
        return map(known.get, windows)

    predict.interpreter.run_batch = run_new
    rows, found = rng.sample(load(corpus)[split].to_list(), 1000), {}
    for name, habit in habits(CORPORA[corpus].language, rng).items():
        changed = [typed(row, **habit) for row in rows]
        scores = nlu.score(predict([row["text"] for row in changed]), changed)
        found[name] = {score: scores[score] for score in ("slot_f1", "intent_accuracy")}
    return found


def main(corpora: list[str], seeds: int = 2, split: str = "test"):
    Results("typing_habits").fill(measure, seed=range(seeds), corpus=corpora, split=[split])

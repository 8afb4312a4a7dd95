"""What is known of a language without any row in it, and which language some texts are in."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import islice

import regex
from babel import Locale, UnknownLocaleError
from babel.core import get_global
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from ..core.errors import UsageError
from ..core.schema import language_code

# ISO 15924 has codes for mixes and variants of scripts, which Unicode's properties lack.
_UNICODE_SCRIPTS = {"Hans": "Han", "Hant": "Han", "Jpan": "Han Hira Kana", "Kore": "Hang Han"}
_PLAIN_ODDS, _ENOUGH_TEXTS = 10, 200


class Language:
    """A language to write in, from a tag such as `de`, `pt-BR` or `sr-Latn`."""

    def __init__(self, tag: str) -> None:
        self.code, self.tag = language_code(tag), tag.strip().replace("_", "-")
        try:
            locale = Locale.parse(self.tag, sep="-")
        except (UnknownLocaleError, ValueError):
            raise UsageError(f"{tag!r} is no known language; use a code such as 'de'.") from None
        self.name, self.own_name = str(locale.english_name), locale.language_name or tag
        usual = get_global("likely_subtags")[locale.language].split("_")[1]
        self.is_in_usual_script = locale.script in (None, usual)
        scripts = _UNICODE_SCRIPTS.get(locale.script or usual, locale.script or usual).split()
        own = "".join(rf"\p{{scx={script}}}" for script in scripts)
        self._own = regex.compile(rf"[\p{{L}}&&[{own}]]", regex.V1)
        # Any language may borrow a name in Latin letters.
        self._foreign = regex.compile(rf"[\p{{L}}--[{own}\p{{Latin}}\p{{Common}}]]", regex.V1)

    def has_script_of(self, text: str) -> bool:
        is_wordless = not any(map(str.isalpha, text))
        return is_wordless or bool(self._own.search(text) and not self._foreign.search(text))


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def other_language(texts: Iterable[str], code: str) -> str | None:
    """The language that most of the texts are plainly in, unless that is the one with this code.

    Each text is judged alone, since a long one makes the identifier too sure between close
    languages. For a code that it does not know, the answer is None.
    """
    votes: Counter[str | None] = Counter()
    for text in islice(texts, _ENOUGH_TEXTS):
        chances = dict(_identifier().rank(text))
        likeliest = max(chances, key=chances.__getitem__)
        is_plain = chances[likeliest] > max(0.5, _PLAIN_ODDS * chances.get(code, 1))
        votes[likeliest if is_plain else None] += 1
    return next((found for found, count in votes.items() if 2 * count > votes.total()), None)

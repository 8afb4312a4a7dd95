"""Turkish case suffixes, which follow the sound of the word that they are written on."""

import re

from ..core.segmentation import lower

_VOWELS, _BACK, _ROUND, _VOICELESS = "aeıioöuüâîû", "aıouâû", "oöuüû", "çfhkpsşt"
# A capital stands for a letter that depends on the word. Y and N are written only after a vowel.
_CASES = ("YA", "YI", "DA", "DAn", "NIn", "YlA", "DAki", "DIr", "DAyIm")
_SHAPES = {"A": "[ae]", "I": "[ıiuü]", "D": "[dt]", "Y": "y?", "N": "n?"}
# After a possessive, as in `Havalimanı'na`, an n joins the suffix.
_PATTERNS = {
    case: re.compile("n?" + "".join(_SHAPES.get(letter, letter) for letter in case))
    for case in _CASES
}
_UNITS = ("sıfır", "bir", "iki", "üç", "dört", "beş", "altı", "yedi", "sekiz", "dokuz")
_TENS = ("", "on", "yirmi", "otuz", "kırk", "elli", "altmış", "yetmiş", "seksen", "doksan")


def case_of(suffix: str) -> str | None:
    return next((case for case, form in _PATTERNS.items() if form.fullmatch(suffix)), None)


def suffix_for(value: str, case: str) -> str | None:
    """None where the spelling does not tell how the value's end sounds."""
    word = _last_word(value)
    vowels = [letter for letter in word if letter in _VOWELS]
    if not vowels or not word[-1].isalpha():
        return None
    is_back, is_round, is_open = vowels[-1] in _BACK, vowels[-1] in _ROUND, word[-1] in _VOWELS
    forms = {
        "A": "ea"[is_back],
        "I": ("iı", "üu")[is_round and "A" not in case][is_back],
        "D": "dt"[word[-1] in _VOICELESS],
        "Y": "y" * is_open,
        "N": "n" * is_open,
    }
    return "".join(forms.get(letter, letter) for letter in case)


def _last_word(value: str) -> str:
    """The last word as it is spoken, or "" if its spelling does not tell."""
    if number := re.search(r"\d{1,9}$", re.sub(r"[:.]00$", "", value)):
        return _last_number_word(int(number[0]))
    *others, last = value.split() or [value]
    word = lower(last, "tr")
    is_spelt_out = last.isupper() and len(last) <= 4
    may_be_possessive = others and word[-1] in "ıiuü"
    is_foreign = re.search("[qwx]|[^aeıioöuü]y$|[^aeıioöuülr]le$|gh$", word)
    return "" if is_spelt_out or may_be_possessive or is_foreign else word


def _last_number_word(number: int) -> str:
    if number % 10 or not number:
        return _UNITS[number % 10]
    if number % 100:
        return _TENS[number % 100 // 10]
    return "yüz" if number % 1000 else "bin" if number % 1_000_000 else ""

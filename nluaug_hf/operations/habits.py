"""What people add and leave out when they type: greetings, thanks, accents and commas.

Letter case, closing punctuation and emoji need no variants, since a model does not read them.
"""

from dataclasses import replace
from functools import lru_cache
from random import Random

import regex

from ..core.segmentation import icu_words, is_unspaced, without_accents
from ..core.tags import OUTSIDE
from ..core.utterance import Utterance, gaps_of

_OPEN, _CLOSE, _BARE, _PUNCTUATE = 0.22, 0.2, 0.25, 0.25
# No list has every way to say thanks. Another language's stands in for the unknown ones.
_FOREIGN = 0.4
# A shorter row may be a greeting itself.
_FEWEST_WORDS = 3

# For each language, what opens a message, and then what closes it. A model that never met
# `good evening` takes it for a time.
_COURTESIES = {
    "ar": (
        "مرحبا|السلام عليكم|أهلا|صباح الخير|لو سمحت|مساء الخير",
        "شكرا|من فضلك|لو سمحت|شكرا جزيلا",
    ),
    "de": (
        "hallo|guten Tag|hey|Entschuldigung|guten Morgen|guten Abend",
        "danke|bitte|vielen Dank|danke dir",
    ),
    "el": ("γεια|καλημέρα|γεια σας|συγγνώμη|καλησπέρα", "ευχαριστώ|παρακαλώ|ευχαριστώ πολύ"),
    "en": (
        "hi|hello|hey|hi there|good morning|excuse me|sorry|um|so|good afternoon|good evening"
        "|morning|evening",
        "thanks|please|thank you|thanks a lot|thx|pls|if you can|thank you so much|if possible",
    ),
    "es": (
        "hola|buenas|oye|buenos días|disculpa|perdón|bueno|buenas tardes|buenas noches|buen día",
        "gracias|por favor|muchas gracias|porfa|si puedes|te lo agradezco",
    ),
    "fr": ("bonjour|salut|bonsoir|pardon|coucou", "merci|s'il te plaît|merci beaucoup|svp|stp"),
    "he": ("שלום|היי|בוקר טוב|סליחה|צהריים טובים|ערב טוב", "תודה|בבקשה|תודה רבה"),
    "hi": (
        "नमस्ते|हेलो|सुनो|अरे|माफ़ कीजिए|सुप्रभात|अच्छा|शुभ दोपहर|शुभ संध्या|गुड मॉर्निंग",
        "धन्यवाद|शुक्रिया|कृपया|प्लीज़|बहुत धन्यवाद|अगर हो सके",
    ),
    "id": (
        "halo|hai|permisi|selamat pagi|selamat siang|selamat malam",
        "terima kasih|makasih|tolong|ya",
    ),
    "it": (
        "ciao|buongiorno|ehi|senti|scusa|buonasera|allora|buon giorno|buon pomeriggio|buona sera",
        "grazie|per favore|grazie mille|per piacere|se puoi|ti ringrazio",
    ),
    "ja": ("こんにちは|すみません|ねえ|おはよう|こんばんは", "ありがとう|お願いします|よろしく"),
    "ko": ("안녕|안녕하세요|저기요|실례합니다|좋은 아침|좋은 저녁", "고마워|감사합니다|부탁해요"),
    "nl": (
        "hallo|hoi|goedemorgen|sorry|goedemiddag|goedenavond",
        "bedankt|alsjeblieft|dank je wel|graag",
    ),
    "pl": (
        "cześć|dzień dobry|hej|przepraszam|dobry wieczór",
        "dziękuję|proszę|dzięki|z góry dziękuję",
    ),
    "pt": (
        "olá|oi|bom dia|com licença|boa tarde|boa noite",
        "obrigado|obrigada|por favor|muito obrigado|valeu",
    ),
    "ru": (
        "привет|здравствуйте|добрый день|извините|доброе утро|добрый вечер",
        "спасибо|пожалуйста|большое спасибо",
    ),
    "th": (
        "สวัสดี|สวัสดีครับ|สวัสดีค่ะ|ขอโทษ|เฮ้|อรุณสวัสดิ์|สวัสดีตอนเย็น",
        "ขอบคุณ|ขอบคุณครับ|ขอบคุณค่ะ|ขอบใจ|ได้โปรด",
    ),
    "tr": (
        "merhaba|selam|hey|günaydın|pardon|affedersin|şey|iyi günler|iyi akşamlar|iyi geceler",
        "teşekkürler|lütfen|sağ ol|teşekkür ederim|çok teşekkürler|mümkünse",
    ),
    "vi": (
        "xin chào|chào bạn|xin lỗi|này|chào buổi sáng|chào buổi tối",
        "cảm ơn|làm ơn|cảm ơn nhiều|nhé",
    ),
    "zh": ("你好|您好|请问|嗨|不好意思|早上好|下午好|晚上好", "谢谢|多谢|麻烦了|谢谢你"),
}
# For another language, those of one in the same script. A multilingual encoder bridges the rest.
_BY_SCRIPT = regex.compile(
    r"(?P<ar>\p{Arabic})|(?P<el>\p{Greek})|(?P<he>\p{Hebrew})|(?P<hi>\p{Devanagari})"
    r"|(?P<ja>\p{Hiragana})|(?P<ko>\p{Hangul})|(?P<ru>\p{Cyrillic})|(?P<th>\p{Thai})|(?P<zh>\p{Han})"
)


def with_habits(utterance: Utterance, rng: Random) -> Utterance:
    """The utterance as someone else might type it, or itself."""
    draw = rng.random
    if draw() < _PUNCTUATE:
        utterance = _repunctuated(utterance, rng)
    if len(utterance.tokens) >= _FEWEST_WORDS:
        for closes, chance in enumerate((_OPEN, _CLOSE)):
            if draw() < chance:
                utterance = _with_courtesy(utterance, bool(closes), rng)
    if draw() < _BARE:
        bare = tuple(map(without_accents, utterance.tokens))
        utterance = utterance if bare == utterance.tokens else utterance.respelt(bare)
    return utterance


def _script_of(text: str) -> str:
    """As the language whose courtesies serve that script."""
    found = _BY_SCRIPT.search(text)
    return str(found.lastgroup) if found else "en"


_IN_LATIN = [name for name, (opening, _) in _COURTESIES.items() if _script_of(opening) == "en"]


def _commas(utterance: Utterance) -> list[int]:
    pairs = enumerate(zip(utterance.tokens, utterance.tags, strict=True))
    return [at for at, pair in pairs if pair == (",", OUTSIDE)]


def _repunctuated(utterance: Utterance, rng: Random) -> Utterance:
    """Without the commas between its slots or, if it has none there, with one."""
    tokens, commas = utterance.tokens, _commas(utterance)
    if 0 < len(commas) < len(tokens):
        return utterance.select([at for at in range(len(tokens)) if at not in commas])
    at = rng.randrange(len(tokens))
    is_inside = any(start < at < end for start, end, _ in utterance.spans)
    if is_inside or not (at and utterance.gaps[at - 1] and tokens[at - 1][-1].isalnum()):
        return utterance
    return _inserted(utterance, at, (",",), ("", " "))


def _with_courtesy(utterance: Utterance, closes: bool, rng: Random) -> Utterance:
    language = utterance.language
    language = language if language in _COURTESIES else _script_of(utterance.text)
    is_foreign = language in _IN_LATIN and rng.random() < _FOREIGN
    phrases = _COURTESIES[rng.choice(_IN_LATIN) if is_foreign else language][closes]
    phrase = rng.choice(phrases.split("|"))
    comma = "," * ((is_foreign or rng.random() < 0.4) and not is_unspaced(phrase[0]))
    if not closes:
        tokens, gaps = _cut(phrase + comma)
        return _inserted(utterance, 0, tokens, ("", *gaps[:-1], " "))
    comma *= utterance.tokens[-1][-1].isalnum()
    tokens, gaps = _cut(f"{comma} {phrase}".strip())
    return _inserted(utterance, len(utterance.tokens), tokens, ("" if comma else " ", *gaps))


@lru_cache(maxsize=1024)
def _cut(phrase: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    tokens = tuple(phrase[start:end] for start, end in icu_words(phrase))
    return tokens, gaps_of(tokens, phrase)


def _inserted(
    utterance: Utterance, at: int, tokens: tuple[str, ...], gaps: tuple[str, ...]
) -> Utterance:
    """With these words outside any slot. `gaps` are those before, between and after them."""
    before = (*utterance.gaps[: at - 1], gaps[0]) if at else ()
    extras = utterance.extras
    blank = ((None,) * len(extras[0]),) * len(tokens) if extras else ()
    return replace(
        utterance,
        tokens=utterance.tokens[:at] + tokens + utterance.tokens[at:],
        tags=utterance.tags[:at] + (OUTSIDE,) * len(tokens) + utterance.tags[at:],
        gaps=before + gaps[1:] + utterance.gaps[at:],
        extras=extras and extras[:at] + blank + extras[at:],
        heads=None,
        deprels=None,
        _text=None,
    )

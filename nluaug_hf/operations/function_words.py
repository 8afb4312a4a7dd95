"""Words that a dependency relation alone does not identify."""


def _words(**by_language: str) -> dict[str, frozenset[str]]:
    return {language: frozenset(words.split()) for language, words in by_language.items()}


NEGATIONS = _words(
    it="non no mai né senza niente nulla nessun nessuno nessuna neanche nemmeno neppure mica",
    es="no ni nunca jamás sin nada nadie ningún ninguno ninguna tampoco",
    hi="नहीं नही न ना मत बिना",
    tr="değil değilim değilsin değildir değildi yok yoktur yoktu hiç hiçbir asla hayır",
    th="ไม่ ไม่ได้ ไม่มี ไม่ใช่ ไม่ต้อง มิ มิได้ อย่า ห้าม",
    en="not n't no never without nothing none nobody neither nor cannot don't dont don",
)
QUESTION_PARTICLES = _words(
    hi="क्या",
    tr=" ".join(
        f"m{vowel}{ending}"
        for vowel in "ıiuü"
        for ending in (
            "",
            f"y{vowel}m",
            f"s{vowel}n",
            f"y{vowel}z",
            f"s{vowel}n{vowel}z",
            f"d{vowel}r",
        )
    ),
    th="ไหม มั้ย มั๊ย หรือ เหรอ หรอ รึ เปล่า หรือเปล่า หรือไม่ หรือยัง ใช่ไหม",
)
# Objects in a tree, but they cannot leave their verb.
CLITICS = _words(
    it="mi ti ci vi si ne lo la li le gli me te ce ve se l' c' m' t' l c",
    es="me te se nos os lo la los las le les",
)

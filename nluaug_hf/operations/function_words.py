"""Words that a dependency relation alone does not identify, or that parsers often get wrong."""

from ..core.segmentation import lower


class Words:
    """A list of words for each language that has one."""

    def __init__(self, **by_language: str) -> None:
        self.by_language = {name: frozenset(words.split()) for name, words in by_language.items()}

    def has(self, token: str, language: str | None) -> bool:
        return lower(token, language) in self.by_language.get(language or "", ())


NEGATIONS = Words(
    it="non no mai né senza niente nulla nessun nessuno nessuna neanche nemmeno neppure mica",
    es="no ni nunca jamás sin nada nadie ningún ninguno ninguna tampoco",
    hi="नहीं नही न ना मत बिना",
    tr="değil değilim değilsin değildir değildi yok yoktur yoktu hiç hiçbir asla hayır",
    th="ไม่ ไม่ได้ ไม่มี ไม่ใช่ ไม่ต้อง มิ มิได้ อย่า ห้าม",
    en="not n't no never without nothing none nobody neither nor cannot don't dont t",
)
MODALS = Words(
    it="devo devi deve dovrei posso puoi può potresti",
    es="debo debes debe debería puedo puedes puede podría podrías",
)
QUESTION_PARTICLES = Words(
    hi="क्या",
    tr="mı mi mu mü mıyım miyim muyum müyüm mısın misin musun müsün mıyız miyiz muyuz müyüz "
    "mısınız misiniz musunuz müsünüz mıdır midir mudur müdür mıydı miydi muydu müydü",
    th="ไหม มั้ย มั๊ย หรือ เหรอ หรอ รึ เปล่า หรือเปล่า หรือไม่ หรือยัง ใช่ไหม",
)
# These open their question.
FRONTED_QUESTION_WORDS = Words(
    it="che cosa chi come dove quando perché qual quale quali quant quanto quanta quanti quante",
    es="qué cuál cual cuáles quién cómo dónde cuándo cuánto cuánta cuántos cuántas",
    en="what which who how where when why",
)
OTHER_QUESTION_WORDS = Words(
    hi="कौन कब कहाँ कहां कैसे कैसा कैसी कितना कितने कितनी क्यों",
    tr="ne neler nedir hangi kaç kim nasıl nerede neden",
    th="อะไร อย่างไร ยังไง ไหน ที่ไหน เท่าไร เท่าไหร่ เมื่อไร เมื่อไหร่ กี่ ใคร",
)
# These close their sentence, as its punctuation would. ICU cuts `หรือไม่` in two.
FINAL_PARTICLES = Words(th="ไหม มั้ย หรือ ไม่ เปล่า หรือเปล่า หรือไม่ เหรอ ครับ ค่ะ คะ นะ หน่อย บ้าง")
# Objects in a tree, but they cannot leave their verb.
CLITICS = Words(
    it="mi ti ci vi si ne lo la li le gli me te ce ve se l' c' m' t'",
    es="me te se nos os lo la los las le les",
)
# "Tell me" is no request, so these alone do not make a crop.
SPEAKER_PRONOUNS = Words(hi="मुझे मैं हमें", tr="bana beni bize ben", th="ฉัน ผม เรา")
# These have another form before a vowel: `il libro` and `l'albero`, `a pear` and `an apple`.
BEFORE_CONSONANTS = Words(
    it="il lo la del dello della al allo alla dal dallo dalla nel nello nella sul sullo sulla "
    "una quel quello quella",
    fr="le la de du au ce que ma ta sa",
    ca="el la de del al",
    en="a",
)
BEFORE_VOWELS = Words(it="ad ed", fr="cet", en="an")

"""Yes and no in each language. Babel's data has no such words, so they are listed here."""

import re
from collections.abc import Sequence

from bot.domain.parsing.text import folded
from bot.wording import ENGLISH, Language

# A language's first pair is its default options.
_PAIRS = {
    "en": "Yes/No True/False Y/N",
    "de": "Ja/Nein Wahr/Falsch Richtig/Falsch",
    "es": "Sí/No Verdadero/Falso",
    "fr": "Oui/Non Vrai/Faux",
    "it": "Sì/No Vero/Falso",
    "ja": "はい/いいえ 正/誤",
    "ko": "예/아니요 네/아니오 참/거짓",
    "pl": "Tak/Nie Prawda/Fałsz",
    "pt": "Sim/Não Verdadeiro/Falso",
    "ru": "Да/Нет Верно/Неверно Истина/Ложь Правда/Ложь",
    "tr": "Evet/Hayır Doğru/Yanlış",
    "uk": "Так/Ні Правда/Неправда Істина/Хибність",
    "zh": "是/否 是/不是 对/错 正确/错误",
}
_MEANINGS = {
    folded(word): meaning
    for pair in " ".join(_PAIRS.values()).split()
    for word, meaning in zip(pair.split("/"), ("yes", "no"), strict=True)
}
# As answers these mean yes or no too, though options of these names do not make a yes/no question.
_ANSWERS = _MEANINGS | {"t": "yes", "1": "yes", "f": "no", "0": "no"}
_DECIMAL_ZEROS = re.compile(r"(?<=^[01])[.,]00?$")  # pandas writes 1.0 in a column with blanks.


def default_options(language: Language = ENGLISH) -> tuple[str, ...]:
    pairs = _PAIRS.get(language.locale.partition("_")[0], _PAIRS["en"])
    return tuple(pairs.split()[0].split("/"))


def meaning(text: str) -> str | None:
    """Which of "yes" and "no" a word means, in whatever language, if either."""
    return _MEANINGS.get(folded(text))


def yes_or_no(cell: str) -> str | None:
    """The one of those two words that a file's cell stands for, if either."""
    return _ANSWERS.get(_DECIMAL_ZEROS.sub("", folded(cell)))


def is_yes_no(options: Sequence[str]) -> bool:
    """Whether the options are yes and no, or true and false, in either order."""
    return len(options) == 2 and set(map(meaning, options)) == {"yes", "no"}

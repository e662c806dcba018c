"""Whether a question's words allow Yes / No for an answer."""

import re

_CLAUSE = r"(?:^\W*|[,.:;—]\s+)"
_CLOSED = re.compile(
    _CLAUSE + r"(?:(?:am|is|are|was|were|do|does|did|has|have|had|could|would|should|must)"
    r"(?:n['’]t)?|can|can['’]t|will|won['’]t|shall|may|might|true or false|yes or no)\b",
    re.IGNORECASE,
)
_ASKS_FOR_MORE = re.compile(
    r"\b(?:wh(?:at|ich|o|om|ose|ere|en|y)|how|qué|cuál(?:es)?|quién|dónde|cuándo|cómo|cuánt[oa]s?"
    r"|quel(?:le)?s?|combien|pourquoi|wer|wie|wo|wann|warum|welche[mnrs]?|qual|quem|onde|quant[oa]s)"
    r"\b[^.!]*(?:\?|$)",
    re.IGNORECASE,
)
_NEVER_CLOSED = re.compile(
    r"^\W*(?:name|describe|explain|list|tell|share|define|give|write|solve)\s"
    r"|^would you rather|\b(?:prefer|rather)\b.* or (?!not\b)|___|^\w+ or \w+\?$",
    re.IGNORECASE,
)
# Question words of Serum's other languages, where they are seldom anything else.
_ASKS_IN_PLACE = re.compile(
    r"^\W*(?:que|qui|où|quand|comment|o que|por que|chi|che|quale|quali|quant[aeio]|dove|perché"
    r"|co|kto|gdzie|kiedy|ile|dlaczego|jak(?:a|i|ie)?|któr[aey]|что|кто|где|когда|сколько|почему"
    r"|как(?:ая|ой|ое|ие)?|що|хто|де|коли|скільки|чому|як(?:а|ий|е|і)?)\b[^,]*\?$"
    r"|(?:\b(?:nedir|kimdir|nerede|kaç|hangi\w*|누가|왜|몇)\b|무엇|어디|누구|언제|어느).*\?$"
    r"|(?:什[么麼]|多少|哪|[谁誰]|如何|(?:どこ|どれ|いくつ)(?!で?[もか])|なぜ|何(?:です|？))(?!.*[吗嗎]).*(?<![。.])$",
    re.IGNORECASE,
)


def takes_yes_or_no(question: str, *, answered: bool) -> bool | None:
    """None where the wording does not show. With a true answer, it may be a statement."""
    if (_NEVER_CLOSED.search(question) and not answered) or _ASKS_IN_PLACE.search(question):
        return False
    closed, asks = _CLOSED.search(question), _ASKS_FOR_MORE.search(question)
    if closed and not (asks and closed.start() > asks.start() and closed[0][0] not in ",;"):
        return True
    if not asks:
        return None
    # Without its mark, "When it rains, it pours" is a statement.
    unmarked = asks.start() == 0 and not answered and "," not in question
    return False if unmarked or "?" in asks[0] else None

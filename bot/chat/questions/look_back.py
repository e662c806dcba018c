"""What the receipt for a daily question says of the member's earlier ones."""

from functools import lru_cache

from bot.chat.ui.phrases import brief, full_option
from bot.domain.daily import LastTime, Run, only_one_knew
from bot.wording import Language, Text, lines, phrase, tr, trn, word


@phrase
@lru_cache(maxsize=256)
def run_text(language: Language, run: Run) -> str:
    streak = trn("🔥 {count} answered in a row", "🔥 {count} answered in a row", run.streak)
    last = _last_time(run.last) if run.last else None
    return word(lines(last, streak if run.streak > 1 else None), language)


def _last_time(last: LastTime) -> Text | None:
    question, result = last.question, last.result
    said = full_option(question, last.choice)
    if last.was_told:
        return None
    if question.outcome is None:
        if len(result.answer) != 1:
            return None
        answer = full_option(question, result.answer[0])
        went = tr("You said {said}, and Truth Serum says **{answer}**.", said=said, answer=answer)
    elif last.choice != question.outcome:
        answer = full_option(question, question.outcome)
        went = tr("You said {said}, but it was **{answer}**.", said=said, answer=answer)
    elif only_one_knew(question, result):
        went = tr("🌟 **Only you knew.**")
    elif result.votes and last.choice not in result.majority:
        went = tr("🎯 You said **{answer}**, and were right when most were wrong.", answer=said)
    else:
        went = tr("You said **{answer}**, and you were right.", answer=said)
    return lines(tr("Last time: {question}", question=brief(question.text, 100)), went)

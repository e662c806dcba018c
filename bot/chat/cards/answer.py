"""The private form, and the receipt for it."""

from functools import lru_cache

from bot.chat.actions import Action
from bot.chat.cards.phrases import brief, shares_of, when
from bot.chat.escape import escape, plain
from bot.chat.forms import Field, Form
from bot.chat.layout import PRIMARY, Button, lines, small
from bot.domain.answers import Answer, Fate, Receipt
from bot.domain.limits import LETTERS
from bot.domain.parsing.shares import Shares, format_fields
from bot.domain.questions import Question

_OPTION_IN_LABEL = 21  # A label holds 45 characters.
_POLL_HINT = "Guess how others will vote, not how sure you are."
_LIVE_WARNING = (
    "This server's leaderboard is live: a change in your rating can give your answer away."
)


def answer_form(question: Question, earlier: Answer | None) -> Form:
    return _form(question, earlier) if earlier else _blank_form(question)


@lru_cache(maxsize=256)
def _blank_form(question: Question) -> Form:
    return _form(question, None)


def _form(question: Question, earlier: Answer | None) -> Form:
    options = question.options
    values = format_fields(earlier.shares if earlier else None, options)
    lettered = [plain(f"{letter} · {text}", 100) for letter, text in zip(LETTERS, options)]  # noqa: B905
    return Form(
        custom_id=Action.ANSWER.id(question.id, question.revision),
        title=_title(question),
        intro=lines(
            f"**{escape(question.text)}**", small(_LIVE_WARNING) if question.live else None
        ),
        options=() if question.is_forecast else lettered,
        chosen=str(earlier.choice) if earlier else "",
        fields=_fields(question, values),
    )


def receipt_text(receipt: Receipt, answer: Answer, shares: Shares) -> str:
    question = receipt.question
    if receipt.fate is Fate.OVERTAKEN:
        return (
            "You sent another answer right after this one. That later one is the one that counts."
        )
    understood = shares_of(question, answer.shares)
    if shares.rescaled_from is not None:
        understood += f" (rescaled from a total of {shares.rescaled_from:g})"
    saved = "Saved in place of your earlier one" if receipt.fate is Fate.REPLACED else "Saved"
    if answer.choice is None:
        said = f"Your forecast: **{understood}**"
    else:
        said = f"Your answer: **{brief(question.options[answer.choice], 100)}**"
        said += f"\nYou expect the vote to be: {understood}"
    place = f"{question.quiz_position}/{question.quiz_size} " if question.quiz_id else ""
    return (
        f"✅ {saved}: {place}{brief(question.text, 150)}\n{said}\n"
        f"-# You can change it until {when(question.closes_at, 'f')}."
    )


def receipt_buttons(receipt: Receipt) -> tuple[Button, ...]:
    question = receipt.question
    return _buttons(question.id, question.quiz_id, question.is_forecast, receipt.others_open)


@lru_cache(maxsize=1_024)
def _buttons(
    question_id: int, quiz_id: int | None, forecast: bool, more: bool
) -> tuple[Button, ...]:
    onward = [Button("Next question", Action.NEXT.id(quiz_id or 0), PRIMARY)] if more else []
    withdraw = [] if forecast else [Button("Withdraw", Action.WITHDRAW.id(question_id))]
    return (*onward, Button("Change", Action.ANSWER.id(question_id)), *withdraw)


def _title(question: Question) -> str:
    if question.quiz_id:
        return f"Question {question.quiz_position} of {question.quiz_size}"
    return "Your private forecast" if question.is_forecast else "Your private answer"


def _fields(question: Question, values: tuple[str, ...]) -> list[Field]:
    options, forecast = question.options, question.is_forecast
    if len(options) > 3:
        label = "Your chance for each, in %" if forecast else "What % will pick each option?"
        hint = "Options left blank share the rest."
        hint = hint if forecast else f"{_POLL_HINT} {hint}"
        return [Field("share0", label, hint, values[0], paragraph=True, limit=1_500)]

    def field(number: int, value: str) -> Field:
        option = plain(options[number], _OPTION_IN_LABEL)
        label = f"Chance of “{option}”, in %" if forecast else f"What % will pick “{option}”?"
        if len(options) == 3 or option != options[number]:
            label = f"{LETTERS[number]} · {label}"
        if len(options) == 3:
            hint = "Options left blank share the rest." if number or forecast else _POLL_HINT
            return Field(f"share{number}", label, hint, value, required=False, limit=40)
        hint = "A percentage like 70, or odds like 1 in 200." if forecast else _POLL_HINT
        return Field("share0", label, hint, value, example="0 to 100", limit=40)

    return [field(number, value) for number, value in enumerate(values)]

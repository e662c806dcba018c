"""The fields of a poll's two forms: the usual one, all taps, and one for exact percentages."""

from bot.chat.kinds.share_fields import ShareFields
from bot.chat.ui.forms import Choice, Field, Fields
from bot.chat.ui.phrases import option_label
from bot.domain.answers import Vote
from bot.domain.limits import LETTERS
from bot.domain.parsing.shares import format_fields
from bot.domain.questions import Question
from bot.domain.votes import tap_for, taps
from bot.wording import Text, facts, percent, tr, trc
from scoring.taps import Confidence

CONFIDENCE_NAMES = {
    Confidence.GUESSING: trc("how sure you are", "Guessing"),
    Confidence.THINK_SO: trc("how sure you are", "Think so"),
    Confidence.SURE: trc("how sure you are", "Sure"),
}

_OPTION_IN_TAP = 40  # Leaves a radio button's 100 characters room for any language's sentence.
_NEARLY_ALL = 0.85
_OTHERS = tr("Guess how others will vote, not how sure you are.")
_PERCENTAGES = ShareFields(
    ask_for_one=lambda option: tr("What % of others pick “{option}”?", option=option),
    ask_for_all=tr("What % of others will pick each option?"),
    reminder=_OTHERS,
)


def tapped_fields(question: Question, earlier: Vote | None) -> Fields | None:
    """None if taps would round what the member said before."""
    tap = tap_for(earlier.shares) if earlier else ""
    if tap is None:
        return None
    offered = taps(len(question.options)).items()
    expected = Choice(
        "expected",
        tr("How will the others vote?"),
        {value: _prediction(question, shares.values) for value, shares in offered},
        value=tap,  # No hint: it would push the last steps off a phone's screen.
    )
    return [_choice(question, earlier), expected, _confidence(earlier)]


def exact_fields(question: Question, earlier: Vote | None) -> Fields:
    if len(question.options) == 2:
        shares = _either_share(question, earlier)
    else:
        shares = _PERCENTAGES(question.options, earlier.shares if earlier else None)
    return [_choice(question, earlier), *shares, _confidence(earlier)]


def _choice(question: Question, earlier: Vote | None) -> Choice:
    options = {str(n): f"{LETTERS[n]} · {text}" for n, text in enumerate(question.options)}
    return Choice(
        "choice", tr("Your answer"), options, value=str(earlier.choice) if earlier else ""
    )


def _prediction(question: Question, shares: tuple[float, ...]) -> Text:
    top = max(shares)
    if top == min(shares):
        return tr("The others will split evenly")
    option = option_label(question.options, shares.index(top), _OPTION_IN_TAP)
    if top > _NEARLY_ALL:
        label = tr("Nearly all others will pick “{option}”", option=option)
    else:
        label = tr("Most others will pick “{option}”", option=option)
    return facts(label, percent(top)) if len(shares) == 2 else label


def _either_share(question: Question, earlier: Vote | None) -> list[Field]:
    """A field for each option: in a lone field, people type the share of their own answer."""
    own, value = 0, ""
    if earlier:
        own = earlier.choice
        (value,) = format_fields(earlier.shares[::-1] if own else earlier.shares, question.options)
    either = tr("Fill in one of the two. The other gets the rest.")
    return [
        _PERCENTAGES.field(question.options, own, value, _OTHERS),
        _PERCENTAGES.field(question.options, 1 - own, "", either),
    ]


def _confidence(earlier: Vote | None) -> Choice:
    return Choice(
        "sure",
        tr("How sure are you of your own answer?"),
        {str(level.value): name for level, name in CONFIDENCE_NAMES.items()},
        value=str(earlier.confidence.value) if earlier and earlier.confidence else "",
        required=False,
    )

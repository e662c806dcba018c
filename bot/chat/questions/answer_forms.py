"""The private forms in which a question is answered."""

from dataclasses import replace
from functools import lru_cache

from bot.chat.kinds import cards_of
from bot.chat.ui.actions import Action
from bot.chat.ui.escape import escape_lines, plain
from bot.chat.ui.forms import MAX_COMPONENTS, Fields, Form
from bot.chat.ui.layout import small
from bot.chat.ui.phrases import full_option, in_bold
from bot.domain.answers import Answer, Vote
from bot.domain.questions import Question
from bot.wording import Text, lines, tr

_LIVE_WARNING = tr(
    "This server's leaderboard is live: a change in your place can give your answer away."
)


def usual_form(question: Question, earlier: Answer | None, choice: int | None = None) -> Form:
    """Taps where they will do. `choice` is the option whose button was pressed."""
    return _usual_form(question, earlier, choice) if earlier else _blank_form(question, choice)


def typed_form(question: Question, earlier: Answer | None) -> Form:
    fields = cards_of(question.kind).typed_fields(question, earlier)
    return _whole_form(Action.ANSWER, question, fields)


@lru_cache(maxsize=1_024)
def _blank_form(question: Question, choice: int | None) -> Form:
    return _usual_form(question, None, choice)


def _usual_form(question: Question, earlier: Answer | None, choice: int | None) -> Form:
    fields = cards_of(question.kind).tapped_fields(question, earlier)
    if fields is None:
        form = typed_form(question, earlier)
    elif choice is None or question.marked:  # Its warning is on the options.
        form = _whole_form(Action.VOTE, question, fields)
    else:
        form = _short_form(question, choice, fields[1:])
    if choice is None or (isinstance(earlier, Vote) and earlier.choice == choice):
        return form
    return form.changed(choice=str(choice), sure="")  # They were sure of another answer.


def _short_form(question: Question, choice: int, fields: Fields) -> Form:
    """To fit a phone, it leaves out the options and the details: they have just been read."""
    chosen = tr("Your answer: **{option}**", option=full_option(question, choice))
    custom_id = Action.VOTE.id(question.id, question.revision, choice)
    return Form(custom_id, _title(question), _intro(question, chosen), fields)


def _whole_form(action: Action, question: Question, fields: Fields) -> Form:
    first, intro = fields[0], _intro(question, escape_lines(question.details))
    if question.marked:  # In a label, because the fullest forms have room for nothing else.
        first = replace(first, label=tr("Your answer (the teacher will see it)"))
    if len(fields) == MAX_COMPONENTS:
        first, intro = replace(first, hint=plain(question.text, 100)), ""
    custom_id = action.id(question.id, question.revision)
    return Form(custom_id, _title(question), intro, [first, *fields[1:]])


def _title(question: Question) -> Text:
    if not question.quiz_id:
        return cards_of(question.kind).form_title
    return tr(
        "Question {number} of {total}", number=question.quiz_position, total=question.quiz_size
    )


def _intro(question: Question, more: Text) -> Text:
    return lines(in_bold(question.text), more, small(_LIVE_WARNING) if question.live else None)

"""My results: a player's mistakes with their explanations, and then their other answers."""

from collections.abc import Sequence

from bot.chat.quizzes.cards import numbered
from bot.chat.ui.actions import Action
from bot.chat.ui.escape import escape
from bot.chat.ui.layout import Card, Menu, bold, pager, title
from bot.chat.ui.phrases import ALL_VOIDED, brief, explanation, full_option, in_bold
from bot.domain.answers import PastAnswer, Vote
from bot.domain.decks import Deck
from bot.domain.questions import Question
from bot.domain.standings import shown_points
from bot.wording import Text, joined, lines, sentences, tr, trn
from bot.wording.results import tick
from scoring.taps import Confidence

Given = Sequence[PastAnswer[Vote]]

_MISTAKES_A_PAGE = 3  # As many as fit a message at their longest.
_OTHERS_A_PAGE = 10


def own_results_card(deck: Deck, given: Given, asked: Sequence[Question], page: int) -> Card:
    top = title(tr("Your results: {name}", name=escape(deck.name)))
    if not given:
        why = tr("You did not answer any of its questions.") if asked else ALL_VOIDED
        return Card([lines(top, why)])
    mistakes = _pages([past for past in given if _is_mistake(past)], _MISTAKES_A_PAGE)
    pages = mistakes + _pages([past for past in given if not _is_mistake(past)], _OTHERS_A_PAGE)
    page = min(page, len(pages) - 1)  # A void or a correction can take a page away.
    shown = pages[page]
    if page < len(mistakes):
        body = joined("\n\n", *map(_mistake, shown))
    else:
        body = lines(*map(_other, shown))
    menu = {str(past.question.id): numbered(past.question) for past in shown}
    return Card(
        [
            lines(top, _totals(given, asked)),
            body,
            Menu(Action.RESULT.id(), tr("See a question's result"), menu),
            pager(page, page + 1 < len(pages), lambda n: Action.QUIZ_RESULTS.id(deck.id, n)),
        ]
    )


def _is_mistake(past: PastAnswer[Vote]) -> bool:
    return past.question.outcome not in (None, past.answer.choice)


def _pages(given: Given, size: int) -> list[Given]:
    return [given[start : start + size] for start in range(0, len(given), size)]


def _totals(given: Given, asked: Sequence[Question]) -> Text:
    """The mark is the one in the teacher's spreadsheet: a question left out earns none."""
    known = sum(question.outcome is not None for question in asked)
    right = sum(past.answer.choice == past.question.outcome for past in given)
    earned = shown_points(sum(past.points or 0 for past in given))
    answered = tr("You answered {answered} of {total}.", answered=len(given), total=len(asked))
    return sentences(
        tr("You got **{right} of {known}** right.", right=right, known=known) if known else None,
        answered if len(given) < len(asked) else None,
        # Whoever supplied the true answers has none, which "0 points" would not explain.
        trn("You earned {count} point.", "You earned {count} points.", earned) if earned else None,
    )


def _mistake(past: PastAnswer[Vote]) -> Text:
    question, vote = past.question, past.answer
    said = full_option(question, vote.choice)
    return lines(
        in_bold(question.text, f"{question.quiz_position}. "),
        tr("❌ You were sure of: {option}", option=said)
        if vote.confidence is Confidence.SURE
        else tr("❌ You said: {option}", option=said),
        tr("✅ True answer: **{option}**", option=full_option(question, question.outcome or 0)),
        explanation(question),
    )


def _other(past: PastAnswer[Vote]) -> Text:
    question, choice = past.question, past.answer.choice
    said = bold(brief(question.options[choice]))
    return sentences(tick(choice, question.outcome), brief(numbered(question), 90), said)

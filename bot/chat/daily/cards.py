"""The welcome and the weekly recap."""

from bot.chat.boards.cards import leaderboard_button, next_move, podium
from bot.chat.decks.cards import START_DAILY, SUGGEST
from bot.chat.moderation.cards import language_menu
from bot.chat.ui.actions import Action
from bot.chat.ui.layout import Button, Card, bold, small, title
from bot.chat.ui.phrases import ALL_VOIDED, brief, full_option
from bot.domain.daily import Week
from bot.domain.settings import Settings
from bot.domain.standings import Contest
from bot.services.decks.recaps import Recap
from bot.services.scores.ranking import Page
from bot.wording import Text, lines, sentences, tr, trn


def welcome(settings: Settings) -> Card:
    return Card(
        [
            lines(
                title(tr("Serum finds the right answer even when most people are wrong")),
                tr("You privately give your answer, and guess how the others will vote."),
            ),
            tr("Anyone can try a practice poll now. A moderator can start a daily question."),
            [START_DAILY, Button(tr("Try a practice poll"), Action.PRACTICE.id())],
            language_menu(settings),
            small(tr("`/ask` opens a poll of your own, and `/help` has the rest.")),
        ]
    )


def recap_card(recap: Recap, page: Page | None, *, live: bool) -> Card:
    week = recap.week
    waiting = trn(
        "{count} suggested question waits for a moderator in `/deck`.",
        "{count} suggested questions wait for a moderator in `/deck`.",
        recap.suggestions,
    )
    board = leaderboard_button(Action.BOARD.id(Contest.POLLS))
    return Card(
        [
            lines(title(tr("Last week's questions")), _record(week)),
            _upset(week),
            _leaders(page, live=live) if page and page.places else None,
            small(waiting) if recap.suggestions else None,
            [board, SUGGEST] if recap.is_running else [board],
        ]
    )


def _leaders(page: Page, *, live: bool) -> Text:
    return lines(bold(tr("Leaders")), *podium(page), small(next_move(page, live=live)))


def _record(week: Week) -> Text:
    if not week.answers:
        return ALL_VOIDED
    if not week.known:
        return trn("They got {count} answer.", "They got {count} answers.", week.answers)
    return tr(
        "The majority was right on **{majority} of {total}**, and Truth Serum on **{serum}**.",
        majority=week.majority_right,
        serum=week.serum_right,
        total=week.known,
    )


def _upset(week: Week) -> Text | None:
    if week.upset is None:
        return None
    question, result = week.upset
    truth = question.outcome or 0
    knew = result.votes[truth]
    few = trn(
        "Only {count} of {total} knew.", "Only {count} of {total} knew.", knew, total=result.turnout
    )
    return lines(
        tr("**Biggest upset:** {question}", question=brief(question.text, 200)),
        sentences(
            tr("It was **{answer}**.", answer=full_option(question, truth)),
            few if knew else tr("Nobody knew."),
        ),
    )

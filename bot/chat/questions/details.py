"""What lies behind a poll's result, for those who ask: its figures, or its practice board."""

from bot.chat.boards.cards import practice_board
from bot.chat.boards.methods import scoreboard_so_far
from bot.chat.interactions.routing import on_press
from bot.chat.interactions.visit import Visit
from bot.chat.questions.results import announced
from bot.chat.ui.actions import Action
from bot.chat.ui.layout import Card, small
from bot.chat.ui.phrases import brief, heading, named, share_of, short_option
from bot.domain.errors import NotAllowed
from bot.domain.limits import LETTERS
from bot.domain.questions import Question
from bot.domain.results import PollResult, Scoreboard
from bot.services.questions import practice, viewing
from bot.services.scores import ranking
from bot.wording import Text, facts, lines, signed, tr, trn
from bot.wording.results import chance

_GLOSSARY = (
    tr(
        "**BTS score** (Bayesian Truth Serum): high for an option that got more votes than "
        "expected, from people who guessed the vote well."
    ),
    tr("**Surprisingly popular**: the option that beat its expected share by the most."),
    tr("**Chance**: from the votes, the guesses and members' records in earlier polls."),
)


@on_press(Action.DETAILS)
async def show_details(visit: Visit, question_id: int) -> None:
    question, found = await announced(visit, question_id)
    if not isinstance(found, PollResult) or not found.votes or not question.kind.traits.has_truth:
        raise NotAllowed(tr("That one has no details to show."))
    scoreboard = await ranking.scoreboard(visit.ctx, question.guild_id)
    await visit.show(_details_card(question, found, scoreboard))


@on_press(Action.PRACTICE_BOARD)
async def show_practice_board(visit: Visit, question_id: int) -> None:
    question, _ = await announced(visit, question_id)
    credit = (await viewing.own_part(visit.ctx, visit.actor, question)).credit
    simulated = await practice.simulated_points(visit.ctx, question)
    await visit.show(practice_board(simulated, credit.points if credit else None))


def _details_card(question: Question, result: PollResult, scoreboard: Scoreboard) -> Card:
    alone = tr("**This poll alone:** {pick}", pick=_pick(question, result.verdict))
    top = tr("**Top BTS score:** {pick}", pick=_pick(question, result.bts))
    picks = (
        tr("**Truth Serum answer:** {pick}", pick=_pick(question, result.answer)),
        alone if result.verdict != result.answer else None,
        top if result.bts != result.answer else None,
        tr("**Majority:** {pick}", pick=_pick(question, result.majority)),
        tr("**Surprisingly popular:** {pick}", pick=_pick(question, result.surprisingly_popular)),
    )
    panel = tr(
        "**Expert panel (the {size} best-rated who answered):** {pick}",
        size=result.panel_size,
        pick=_pick(question, result.panel),
    )
    shows_bts = result.bts != result.answer or any(x is not None for x in result.shown_scores)
    return Card(
        [
            heading(question),
            lines(*(_option(question, result, n) for n in range(len(question.options)))),
            lines(*picks, panel if result.panel else None),
            scoreboard_so_far(scoreboard),
            lines(*map(small, _GLOSSARY if shows_bts else _GLOSSARY[1:])),
        ]
    )


def _pick(question: Question, pick: list[int]) -> Text:
    if len(pick) > 1:
        return tr("{options} (tied)", options=named(question, pick))
    return short_option(question, pick[0]) if pick else tr("no clear answer")


def _option(question: Question, result: PollResult, option: int) -> Text:
    score = result.shown_scores[option]
    figures = facts(
        trn(
            "{count} vote ({share}), expected {expected}",
            "{count} votes ({share}), expected {expected}",
            result.votes[option],
            share=share_of(result.actual, option),
            expected=share_of(result.expected, option),
        ),
        None if score is None else tr("BTS score {score}", score=signed(score, 2)),
        tr("{chance} chance", chance=chance(result.estimate[option])),
    )
    return lines(f"**{LETTERS[option]} · {brief(question.options[option])}**", figures)

"""Words a delivery from how things stand now. None means that there is nothing left to say."""

from dataclasses import dataclass

from bot.chat.boards.cards import board_card, stopped_board
from bot.chat.boards.seasons import season_end
from bot.chat.daily.cards import recap_card, welcome
from bot.chat.decks.cards import running_low
from bot.chat.kinds import cards_of
from bot.chat.kinds.forecast import correction, outcome_due, reopened
from bot.chat.questions.card import question_card, reminder, taken_down_card
from bot.chat.questions.results import result_card
from bot.chat.quizzes import cards as quiz
from bot.chat.quizzes.summary import summary_card
from bot.chat.ui.layout import Card
from bot.chat.ui.phrases import MARKED, brief
from bot.domain.decks import DeckState
from bot.domain.deliveries import Delivery, Purpose
from bot.domain.questions import Question, State
from bot.domain.settings import Settings
from bot.domain.standings import Board, Contest
from bot.services import delivering
from bot.services.context import Context
from bot.services.decks import quiz_results, quizzes, recaps
from bot.services.kinds import reminding
from bot.services.questions import asking, viewing
from bot.services.scores import ranking
from bot.wording import lines, tr

_IN_PING = 200


@dataclass(frozen=True, slots=True)
class Parcel:
    card: Card
    message_id: int | None = None  # The message to edit, or to reply to.
    pin: bool = False


async def prepare(ctx: Context, delivery: Delivery) -> Parcel | None:
    settings = await ctx.settings(delivery.guild_id)
    match delivery.purpose:
        case Purpose.BOARD | Purpose.EDIT_BOARD | Purpose.SEASON_END:
            parcel = await _about_board(ctx, delivery, settings)
        case Purpose.WELCOME:
            parcel = Parcel(welcome(settings))
        case Purpose.RECAP:
            parcel = await _about_week(ctx, delivery, settings)
        case Purpose.OUTCOME_DUE:
            awaited = await reminding.awaited(ctx, delivery)
            parcel = Parcel(outcome_due(awaited)) if awaited else None
        case Purpose.EDIT_OLD_BOARD:
            parcel = Parcel(stopped_board(), delivery.subject_id)
        case (
            Purpose.QUIZ
            | Purpose.QUIZ_PING
            | Purpose.EDIT_QUIZ
            | Purpose.QUIZ_SUMMARY
            | Purpose.EDIT_QUIZ_SUMMARY
            | Purpose.DECK_LOW
        ):
            parcel = await _about_deck(ctx, delivery, settings)
        case _:
            parcel = await _about_question(ctx, delivery, settings)
    if parcel and delivery.purpose.is_edit and parcel.message_id is None:
        return None
    return parcel


async def _about_question(ctx: Context, delivery: Delivery, settings: Settings) -> Parcel | None:
    question = await delivering.question_of(ctx, delivery)
    if question is None:
        return None
    is_open = question.state is State.OPEN
    match delivery.purpose:
        case Purpose.QUESTION | Purpose.EDIT_QUESTION if is_open or delivery.purpose.is_edit:
            image = await delivering.image_of(ctx, question)
            card = question_card(await viewing.report(ctx, question), image)
            return Parcel(card, question.message_id if delivery.purpose.is_edit else None)
        case Purpose.PING if is_open:
            card = _ping_card(question, await asking.role_to_ping(ctx, question, settings))
            return Parcel(card) if card.ping_role_id else None
        case Purpose.REMINDER if is_open and settings.reminder_lead:
            if question.quiz_id and (deck := await delivering.deck_of(ctx, question.quiz_id)):
                return Parcel(quiz.reminder(deck, question.closes_at), deck.message_id)
            return Parcel(reminder(await viewing.report(ctx, question)), question.message_id)
        case Purpose.EDIT_PING:
            return Parcel(_ping_card(question, settings.ping_role_id), question.ping_message_id)
        case Purpose.EDIT_REMINDER if question.reminder_message_id:
            card = reminder(await viewing.report(ctx, question))
            return Parcel(card, question.reminder_message_id)
        case Purpose.EDIT_RECAP if question.recap_message_id:
            # Without the leaders, as today's are not that week's.
            card = recap_card(await recaps.revised(ctx, question), None, live=settings.live)
            return Parcel(card, question.recap_message_id)
        case Purpose.RESULT:
            report = await viewing.report(ctx, question)
            return Parcel(result_card(report), question.message_id) if report.result else None
        case Purpose.CORRECTION:
            return Parcel(correction(question), question.result_message_id)
        case Purpose.EDIT_RESULT if is_open:
            return Parcel(reopened(question), question.result_message_id)
        case Purpose.EDIT_RESULT if question.result_message_id:
            card = result_card(await viewing.report(ctx, question))
            return Parcel(card, question.result_message_id)
    return None


async def _about_deck(ctx: Context, delivery: Delivery, settings: Settings) -> Parcel | None:
    deck = await delivering.deck_of(ctx, delivery.subject_id)
    if deck is None:
        return None
    is_edit = delivery.purpose.is_edit
    match delivery.purpose:
        case Purpose.DECK_LOW:
            return Parcel(running_low(deck))
        case Purpose.QUIZ | Purpose.EDIT_QUIZ:
            card = quiz.quiz_card(await quizzes.progress(ctx, deck))
            return Parcel(card, deck.message_id if is_edit else None)
        case Purpose.QUIZ_PING if deck.state is DeckState.QUIZ and settings.ping_role_id:
            name = tr("Quiz: {name}", name=brief(deck.name, _IN_PING))
            text = lines(name, MARKED if deck.marked else None)
            card = Card([text, [quiz.start_button(deck)]], ping_role_id=settings.ping_role_id)
            return Parcel(card)
        case Purpose.QUIZ_SUMMARY | Purpose.EDIT_QUIZ_SUMMARY:
            found = await quiz_results.summary(ctx, deck)
            message_id = deck.summary_message_id if is_edit else deck.message_id
            return Parcel(summary_card(deck, *found), message_id) if found else None
    return None


def _ping_card(question: Question, role_id: int | None) -> Card:
    """A message of its own: a card shows no text on a locked phone, and its edits drop mentions."""
    if question.is_taken_down:
        return taken_down_card(question)
    button = cards_of(question.kind).answer_button(question)
    return Card([brief(question.text, _IN_PING), [button]], ping_role_id=role_id)


async def _about_week(ctx: Context, delivery: Delivery, settings: Settings) -> Parcel | None:
    recap = await recaps.recap(ctx, delivery, settings)
    if recap is None:
        return None
    # The public board's leaders. Those of the week alone would say more about their answers.
    page = await ranking.page(ctx, Board(delivery.guild_id, settings.season, Contest.POLLS))
    return Parcel(recap_card(recap, page, live=settings.live))


async def _about_board(ctx: Context, delivery: Delivery, settings: Settings) -> Parcel | None:
    if delivery.purpose is Purpose.SEASON_END:
        boards = [Board(delivery.guild_id, delivery.subject_id, contest) for contest in Contest]
        following = (await ranking.seasons(ctx, delivery.guild_id))[delivery.subject_id]
        pages = [await ranking.page(ctx, board) for board in boards]
        return Parcel(season_end(pages, following))
    if settings.board_channel_id != delivery.channel_id:
        return None
    page = await ranking.page(ctx, Board(delivery.guild_id, settings.season, Contest.POLLS))
    card = board_card(page, live=settings.live, pinned=True)
    if delivery.purpose is Purpose.BOARD:
        return Parcel(card, pin=True)
    return Parcel(card, settings.board_message_id)

"""/me."""

from bot.chat.boards.cards import own_place_text
from bot.chat.interactions.routing import command
from bot.chat.interactions.visit import Visit
from bot.chat.personal.to_do import to_do_blocks
from bot.chat.ui import pictures
from bot.chat.ui.layout import Block, Card, bold, small, title
from bot.chat.ui.phrases import brief, named, points
from bot.domain.answers import PastAnswer, Vote
from bot.domain.decks import Deck, DeckState
from bot.domain.questions import State
from bot.domain.standings import Contest, shown_points
from bot.services.decks import suggestions
from bot.services.scores import forecasting, ranking
from bot.services.scores.ranking import Profile
from bot.wording import Text, facts, lines, percent, sentences, tr, trc, trn
from bot.wording.results import tick

_TITLE = title(tr("Your standing"))
_FATES = {
    DeckState.SUGGESTED: trc("a suggested question", "waiting"),
    DeckState.ACCEPTED: trc("a suggested question", "accepted"),
    DeckState.DECLINED: trc("a suggested question", "not accepted"),
}


@command(tr("Your own rating, answers and open forecasts, in private"))
async def me(visit: Visit) -> None:
    ctx, actor = visit.ctx, visit.actor
    profile = await ranking.profile(ctx, actor)
    to_do = await forecasting.to_do(ctx, actor)
    board = ranking.current_board(actor, Contest.FORECASTS)
    place = await ranking.own_place(ctx, board, actor.user_id)
    past = _polls(profile)
    if not (profile.recent or profile.history) and (place.standing.played or to_do.forecasts):
        past = [lines(_TITLE, own_place_text(board, place))]  # They have only ever forecast.
    more = tr("`/record` says how good your forecasts are, and `/privacy` has all your data.")
    suggested = _suggested(await suggestions.own(ctx, actor))
    await visit.show(Card([*past, suggested, *to_do_blocks(to_do), small(more)]))


def _suggested(own: list[Deck]) -> Block:
    rows = [facts(brief(each.name, 50), _FATES[each.state]) for each in own]
    return lines(bold(tr("Your suggested questions")), *rows) if rows else None


def _polls(profile: Profile) -> list[Block]:
    accuracy = None
    if profile.known:
        accuracy = tr(
            "Where the true answer is known, you were right on **{right} of {known}** ({share}).",
            right=profile.right,
            known=profile.known,
            share=percent(round(profile.right / profile.known, 2)),
        )
    standing = own_place_text(profile.board, profile.place)
    recent = lines(bold(tr("Your latest answers")), *map(_line, profile.recent))
    return [
        lines(_TITLE, standing),
        accuracy,
        pictures.rating_history(profile.history) if profile.history else None,
        recent if profile.recent else None,
    ]


def _line(past: PastAnswer[Vote]) -> Text:
    question = past.question
    if question.state is State.VOID:
        earned = trc("a poll in a list", "voided")
    elif past.points is None:
        earned = (
            trc("a poll in a list", "still open")
            if question.state is State.OPEN
            else tr("no points")
        )
    elif question.practice:
        earned = trn("{count} practice point", "{count} practice points", shown_points(past.points))
    else:
        earned = points(past.points)
    said = tr("You said {option}", option=named(question, [past.answer.choice]))
    is_known = past.points is not None and question.outcome is not None
    went = tick(past.answer.choice, question.outcome) if is_known else None
    return lines(brief(question.text, 100), small(facts(sentences(went, said), earned)))

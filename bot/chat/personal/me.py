"""/me."""

from bot.chat.boards.cards import own_place_text
from bot.chat.interactions.routing import command
from bot.chat.interactions.visit import Visit
from bot.chat.personal.to_do import to_do_blocks
from bot.chat.ui import pictures
from bot.chat.ui.layout import Block, Card, bold, small, title
from bot.chat.ui.phrases import brief, label, named, points
from bot.domain.answers import PastAnswer, Vote
from bot.domain.decks import Deck, DeckState
from bot.domain.questions import State
from bot.domain.standings import Contest, shown_points
from bot.services.decks import suggestions
from bot.services.scores import forecasting, ranking
from bot.services.scores.ranking import Profile
from bot.wording import Text, facts, lines, percent, sentences, tr, trc, trn
from bot.wording.results import tick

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
    board, place = profile.board, profile.place
    if not (profile.recent or profile.history):
        forecasts = ranking.current_board(actor, Contest.FORECASTS)
        among_forecasters = await ranking.own_place(ctx, forecasts, actor.user_id)
        if among_forecasters.standing.played or to_do.forecasts:  # They have only ever forecast.
            board, place = forecasts, among_forecasters
    standing = lines(title(tr("Your standing")), own_place_text(board, place), _accuracy(profile))
    chart = pictures.rating_history(profile.history) if profile.history else None
    recent = lines(bold(tr("Your latest answers")), *map(_line, profile.recent))
    suggested = _suggested(await suggestions.own(ctx, actor))
    more = tr("`/record` says how good your forecasts are, and `/privacy` has all your data.")
    # What can still be acted on comes before the chart, which fills a phone's screen.
    past = [chart, recent if profile.recent else None, suggested]
    await visit.show(Card([standing, *to_do_blocks(to_do), *past, small(more)]))


def _suggested(own: list[Deck]) -> Block:
    rows = [facts(brief(each.name, 50), _FATES[each.state]) for each in own]
    return lines(bold(tr("Your suggested questions")), *rows) if rows else None


def _accuracy(profile: Profile) -> Text | None:
    if not profile.known:
        return None
    return tr(
        "Where the true answer is known, you were right on **{right} of {known}** ({share}).",
        right=profile.right,
        known=profile.known,
        share=percent(round(profile.right / profile.known, 2)),
    )


def _line(past: PastAnswer[Vote]) -> Text:
    question = past.question
    if question.is_taken_down:
        return small(facts(label(question), trc("a poll in a list", "voided")))
    if question.state is State.OPEN:
        earned = trc("a poll in a list", "still open")
    elif past.points is None:
        earned = tr("no points")
    elif question.practice:
        earned = trn("{count} practice point", "{count} practice points", shown_points(past.points))
    else:
        earned = points(past.points)
    said = tr("You said {option}", option=named(question, [past.answer.choice]))
    is_known = past.points is not None and question.outcome is not None
    went = tick(past.answer.choice, question.outcome) if is_known else None
    return lines(brief(question.text, 100), small(facts(sentences(went, said), earned)))

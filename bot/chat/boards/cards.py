"""Leaderboards, and a member's own standing."""

from collections.abc import Sequence

from bot.chat.ui.actions import Action
from bot.chat.ui.escape import escape, escaped
from bot.chat.ui.layout import GREY, Button, Card, bold, pager, small, title
from bot.chat.ui.phrases import brief, points
from bot.domain.standings import Board, Contest, OwnPlace, Place, Standing
from bot.services.scores.ranking import Page
from bot.wording import Text, facts, lines, sentences, signed, tr, trn

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
TITLES = {
    Contest.POLLS: tr("Expertise leaderboard"),
    Contest.FORECASTS: tr("Forecasting leaderboard"),
}
TOO_FEW_TO_RATE = tr("Too few of this season's players answered for it to change ratings.")
_MEANINGS = {
    Contest.POLLS: tr(
        "Only you see your rating. It starts at 1000, and rises when you earn more points than "
        "the others in a poll."
    ),
    Contest.FORECASTS: tr(
        "Only you see your rating. 0 is the average forecaster. You gain by being closer to what "
        "happens than the others."
    ),
}
_LIVE = {
    Contest.POLLS: tr("This leaderboard is live: it moves after every poll."),
    Contest.FORECASTS: tr("This leaderboard is live: it moves after every outcome."),
}
# With every simulated member's points in view, the real ones' could be worked out.
_PRACTICE_PLACES = 5
_EXPLAINED_UNTIL = 5  # After this many questions, a member knows what a rating is.


def leaderboard_button(custom_id: str) -> Button:
    return Button(tr("Leaderboard"), custom_id)


def board_card(
    page: Page, *, live: bool = False, pinned: bool = False, own: OwnPlace | None = None
) -> Card:
    board, season = page.board, page.season
    is_named = season.number > 1 or season.name or page.to_go is None
    name = escaped(season.title) if is_named else None
    notes = sentences(
        trn("{count} member has played.", "{count} members have played.", page.players)
        if page.players
        else None,
        next_move(page, live=live),
        tr("This message keeps itself current.") if pinned else None,
    )
    rows = [
        place_line(place, is_own=own is not None and own.rank == place.rank)
        for place in page.places
    ]
    nobody = tr("No leaders yet.") if page.to_go else tr("Nobody played enough to place.")
    return Card(
        [
            lines(
                title(facts(TITLES[board.contest], escape(board.topic), name)), *rows or [nobody]
            ),
            small(notes),
            own_place_text(board, own) if own else None,
            _page_buttons(page, with_own=own is None),
        ]
    )


def next_move(page: Page, *, live: bool) -> Text:
    if page.to_go is None and page.board.topic:
        return tr("This season is over. A topic has no final standings: this is how it last stood.")
    if page.to_go is None:
        return tr("This season is over, and its standings are final.")
    return _LIVE[page.board.contest] if live else _next_step(page.board.contest, page.to_go)


def stopped_board() -> Card:
    text = tr("This leaderboard is no longer updated. `/leaderboard` has the current one.")
    return Card([text], GREY)


def own_place_text(board: Board, own: OwnPlace) -> Text:
    meaning = small(_MEANINGS[board.contest]) if own.standing.played < _EXPLAINED_UNTIL else None
    return lines(_own_rating(board, own.standing), _own_rank(board, own), meaning)


def _own_rating(board: Board, standing: Standing) -> Text:
    figure = board.contest.figure(standing.rating)
    if board.contest is Contest.POLLS:
        return trn(
            "Your rating: **{rating}** from {count} poll.",
            "Your rating: **{rating}** from {count} polls.",
            standing.played,
            rating=str(figure),
        )
    return trn(
        "Your rating: **{rating}** from {count} forecast.",
        "Your rating: **{rating}** from {count} forecasts.",
        standing.played,
        rating=signed(figure, 1),
    )


def _own_rank(board: Board, own: OwnPlace) -> Text | None:
    if own.member.barred:
        return tr("A moderator has barred you from the leaderboards.")
    if own.member.hidden:
        return tr("You are hidden from the leaderboards. `/privacy` changes that.")
    if own.rank is None:
        return None if own.ended else tr("Keep playing to get a place on the leaderboard.")
    if own.ended and not board.topic:
        return tr("You finished **#{rank}** of {total}.", rank=own.rank, total=own.placed)
    return tr("You were **#{rank}** when the leaderboard last moved.", rank=own.rank)


def _next_step(contest: Contest, to_go: int) -> Text:
    if contest is Contest.POLLS:
        wait = trn(
            "To keep answers private, the leaderboard next moves after {count} more poll where "
            "members disagree.",
            "To keep answers private, the leaderboard next moves after {count} more polls where "
            "members disagree.",
            to_go,
        )
        return sentences(wait, tr("Ratings keep changing meanwhile: `/me` has yours."))
    return trn(
        "To keep forecasts private, the leaderboard next moves after {count} more outcome.",
        "To keep forecasts private, the leaderboard next moves after {count} more outcomes.",
        to_go,
    )


def practice_board(simulated: Sequence[tuple[Text, float]], own_points: float | None) -> Card:
    you = bold(tr("You"))
    players = [*simulated, *([] if own_points is None else [(you, own_points)])]
    ranked = enumerate(sorted(players, key=lambda player: -player[1]), 1)
    rows = [
        facts(sentences(_rank(rank), name), points(score))
        for rank, (name, score) in ranked
        if rank <= _PRACTICE_PLACES or name is you
    ]
    note = tr(
        "For this poll only, against simulated members, who cannot read the question. "
        "The real leaderboard is not affected."
    )
    return Card([lines(title(tr("Practice leaderboard")), *rows), small(note)])


def place_line(place: Place, *, is_own: bool = False) -> Text:
    name = brief(place.name)
    return sentences(_rank(place.rank), bold(name) if is_own else name)


def podium(page: Page) -> list[Text]:
    return [place_line(place) for place in page.places if place.rank in MEDALS]


def _rank(rank: int) -> str:
    return MEDALS.get(rank, f"`{rank:>2}`")


def _page_buttons(page: Page, *, with_own: bool) -> list[Button]:
    board = page.board

    def id_of(number: int) -> str:
        return Action.BOARD.id(board.contest, board.season, number, board.topic)

    own = Button(tr("My place"), Action.MY_PLACE.id(board.contest, board.season, board.topic))
    return pager(page.number, page.has_next, id_of) + ([own] if with_own else [])

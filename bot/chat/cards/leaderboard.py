"""Leaderboards, the scoreboard of methods, and a member's own standing."""

from collections.abc import Sequence

from bot.chat.actions import Action
from bot.chat.cards.phrases import SIMULATED, brief, count, points, signed
from bot.chat.escape import escape
from bot.chat.layout import GREEN, Button, Card, lines, pager, small
from bot.domain.limits import PLACEMENT_STEP
from bot.domain.results import METHODS, Scoreboard
from bot.domain.settings import Season
from bot.domain.standings import Board, Contest, OwnPlace, Place
from bot.services.ranking import Page

_TITLES = {Contest.POLLS: "Expertise leaderboard", Contest.FORECASTS: "Forecasting leaderboard"}
_UNITS = {Contest.POLLS: "poll", Contest.FORECASTS: "forecast"}
_MEANINGS = {
    Contest.POLLS: "Everyone starts at 1000. You gain by giving answers that turn out more common "
    "than expected, and by predicting the vote well.",
    Contest.FORECASTS: "0 is the average forecaster. You gain by being closer than the others, "
    "early and often.",
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
# With every simulated member's points in view, the real ones' could be worked out.
_PRACTICE_PLACES = 5


def board_card(
    page: Page, *, live: bool = False, pinned: bool = False, own: OwnPlace | None = None
) -> Card:
    board, unit = page.board, _UNITS[page.board.contest]
    scope = [escape(board.topic)] if board.topic else []
    if page.season.number > 1 or page.season.name:
        scope.append(escape(page.season.title))
    steps = f"Ratings here move every {PLACEMENT_STEP} {unit}s, so that none gives an answer away."
    notes = (
        f"{count(page.placing, 'member')} still placing." if page.placing else None,
        f"Ratings here are live: they move after every {unit}." if live else steps,
        "This message keeps itself current." if pinned else None,
    )
    return Card(
        [
            lines(
                " · ".join([f"### {_TITLES[board.contest]}", *scope]),
                *([_line(board, place) for place in page.places] or ["Nobody has placed yet."]),
            ),
            small(" ".join(filter(None, notes))),
            own_place_text(board, own, live=live) if own else None,
            _page_buttons(page, with_own=own is None),
        ]
    )


def own_place_text(board: Board, own: OwnPlace, *, live: bool) -> str:
    standing, unit = own.standing, _UNITS[board.contest]
    rating = _rating(board, board.rate(standing.points, standing.weight))
    to_go = count(1 if live else max(PLACEMENT_STEP - standing.held, 1), f"more {unit}")
    shown = standing.shown_rating(board)
    if own.member.barred:
        place = "A moderator has barred you from the leaderboards."
    elif own.member.hidden:
        place = "You are hidden from the leaderboards. `/privacy` changes that."
    elif shown is None:
        place = f"You are placing: you appear on the leaderboard after {to_go}."
    else:
        place = f"You are **#{own.rank:,}** on the leaderboard."
        if standing.held:
            place += f" It shows you at {_rating(board, shown)}, and moves after {to_go}."
    return lines(
        f"Your rating: **{rating}** from {count(standing.played, unit)}.",
        place,
        small(_MEANINGS[board.contest]),
    )


def scoreboard_lines(scoreboard: Scoreboard) -> list[str]:
    rows = [
        f"{name}: right on **{round(scoreboard.right[method], 1):g}** of {scoreboard.total:,}"
        for method, name in METHODS.items()
    ]
    has_ties = any(round(scoreboard.right[method], 1) % 1 for method in METHODS)
    return [*rows, small("A tie counts as a share of one.")] if has_ties else rows


def scoreboard_so_far(scoreboard: Scoreboard) -> str | None:
    return (
        lines("**This server so far**", *scoreboard_lines(scoreboard)) if scoreboard.total else None
    )


def scoreboard_card(scoreboard: Scoreboard) -> Card:
    nothing = "No poll here has a known answer yet. Record one with `/resolve`, or run a `/deck`."
    rows = scoreboard_lines(scoreboard) if scoreboard.total else [nothing]
    note = small("Polls with a known answer.")
    return Card([lines("### Which method is right most often?", *rows), note])


def practice_board(simulated: Sequence[tuple[str, float]], own_points: float | None) -> Card:
    players = [*simulated, *([] if own_points is None else [("**You**", own_points)])]
    ranked = enumerate(sorted(players, key=lambda player: -player[1]), 1)
    rows = [
        f"{_rank(rank)} {name} · {points(score)} points"
        for rank, (name, score) in ranked
        if rank <= _PRACTICE_PLACES or name == "**You**"
    ]
    note = f"For this poll only, against {SIMULATED}. The real leaderboard is not affected."
    return Card([lines("### Practice leaderboard", *rows), small(note)])


def season_end(pages: Sequence[Page], following: Season) -> Card:
    ended = pages[0].season
    podiums = [
        lines(
            f"**{_TITLES[page.board.contest]}**",
            *(_line(page.board, place) for place in page.places if place.rank in _MEDALS),
        )
        for page in pages
        if page.places
    ]
    return Card(
        [
            f"### 🏆 {escape(ended.title)} is over",
            *(podiums or ["Nobody played enough to place."]),
            f"**{escape(following.title)}** starts now, with everyone level.",
            [Button("Final standings", Action.BOARD.id(Contest.POLLS, ended.number))],
        ],
        GREEN,
    )


def _rating(board: Board, rating: float) -> str:
    figure = board.contest.figure(rating)
    return str(figure) if board.contest is Contest.POLLS else signed(figure, 1)


def _rank(rank: int) -> str:
    return _MEDALS.get(rank, f"`{rank:>2}`")


def _line(board: Board, place: Place) -> str:
    played = count(place.played, _UNITS[board.contest])
    return f"{_rank(place.rank)} **{_rating(board, place.rating)}** {brief(place.name)} · {played}"


def _page_buttons(page: Page, *, with_own: bool) -> list[Button]:
    board = page.board

    def id_of(number: int) -> str:
        return Action.BOARD.id(board.contest, board.season, number, board.topic)

    own = [Button("My place", id_of(page.number))] if with_own else []
    return pager(page.number, page.has_next, id_of) + own

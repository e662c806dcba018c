"""Leaderboards, and a member's own view of their standing."""

from dataclasses import dataclass
from datetime import datetime

from bot.domain.actors import Actor
from bot.domain.answers import PastAnswer, Vote
from bot.domain.errors import Refusal
from bot.domain.parsing.fields import clean_topic
from bot.domain.parsing.text import quoted
from bot.domain.results import Scoreboard
from bot.domain.settings import Season
from bot.domain.standings import Board, Contest, OwnPlace, Place, Standing
from bot.services.context import Context
from bot.services.scores import steps
from bot.store import finding, guilds, ledger, members, personal, questions, results, standings
from bot.wording import language_for, tr, word

PAGE_SIZE = 10
RECENT_ANSWERS = 5
_MOST_TOPICS = 1_000


@dataclass(frozen=True, slots=True)
class Page:
    board: Board
    season: Season
    number: int
    places: list[Place]
    has_next: bool
    players: int
    to_go: int | None  # Split questions until the next step. None once the season is over.


@dataclass(frozen=True, slots=True, repr=False)
class Profile:
    board: Board
    place: OwnPlace
    right: int
    known: int
    recent: list[PastAnswer[Vote]]
    history: list[tuple[datetime, float]]  # The rating after each poll of the season.


def current_board(actor: Actor, contest: Contest = Contest.POLLS) -> Board:
    return Board(actor.guild_id, actor.settings.season, contest)


async def usual_contest(ctx: Context, actor: Actor) -> Contest:
    """Polls, unless this season's players have only made forecasts."""
    async with ctx.read() as tx:
        for contest in (Contest.POLLS, Contest.FORECASTS):
            if await standings.count_players(tx, current_board(actor, contest)):
                return contest
    return Contest.POLLS


async def seasons(ctx: Context, guild_id: int) -> list[Season]:
    return await ctx.fetch(guilds.seasons_of, guild_id)


async def choose_board(
    ctx: Context, actor: Actor, contest: Contest, topic: str, season: str
) -> Board:
    """The board for a typed topic, and a season's number or name."""
    board = current_board(actor, contest)._replace(topic=clean_topic(topic))
    topics = await ctx.fetch(finding.topics, actor, board.topic, _MOST_TOPICS) if topic else ()
    if board.topic and board.topic not in topics:
        raise Refusal(
            tr(
                "No question has the topic {topic}. Pick one of those suggested.",
                topic=quoted(topic),
            )
        )
    if not (wanted := season.strip().casefold()):
        return board
    known = await seasons(ctx, actor.guild_id)
    # Of two that read alike the later wins, so "#2" always means the second season.
    numbers = {str(each.number): each.number for each in known}
    for language in (actor.language, language_for(actor.settings.language)):
        numbers |= {word(each.title, language).casefold(): each.number for each in known}
    numbers |= {f"#{each.number}": each.number for each in known}
    if wanted in numbers:
        return board._replace(season=numbers[wanted])
    raise Refusal(
        tr(
            "There is no season {typed}. Give a number from 1 to {last}.",
            typed=quoted(season),
            last=str(len(known)),
        )
    )


async def quiz_board(ctx: Context, actor: Actor, deck_id: int) -> Board:
    """The board of the season in which a quiz was scored."""
    board = current_board(actor)
    async with ctx.read() as tx:
        asked = [q for q in await questions.of_deck(tx, deck_id) if q.guild_id == actor.guild_id]
        season = await results.season_of(tx, asked[-1].id) if asked else None
    return board._replace(season=season or board.season)


async def page(ctx: Context, board: Board, number: int = 0) -> Page:
    async with ctx.read() as tx:
        known = await guilds.seasons_of(tx, board.guild_id)
        if board.season > len(known):  # A restore can leave a pinned board ahead of the database.
            raise Refusal(
                tr("Serum no longer has that season. /leaderboard shows the current one.")
            )
        places = await standings.places(tx, board, offset=number * PAGE_SIZE, limit=PAGE_SIZE + 1)
        players = await standings.count_players(tx, board)
        step = await steps.next_step(tx, board) if board.season == len(known) else None
    season, has_next = known[board.season - 1], len(places) > PAGE_SIZE
    to_go = max(step.to_go, 1) if step else None
    return Page(board, season, number, places[:PAGE_SIZE], has_next, players, to_go)


async def own_place(ctx: Context, board: Board, user_id: int) -> OwnPlace:
    ended = board.season < (await ctx.settings(board.guild_id)).season
    async with ctx.read() as tx:
        member = await members.get(tx, board.guild_id, user_id)
        standing = (await standings.of_members(tx, board, [user_id])).get(user_id, Standing())
        if standing.shown_rating is None or not member.listed:
            return OwnPlace(member, standing, None, 0, ended)
        rank, ranked = await standings.rank(tx, board, user_id, standing)
        return OwnPlace(member, standing, rank, ranked, ended)


def page_with(own: OwnPlace) -> int:
    """The number of the page that lists a member, or the first if none does."""
    return (own.rank - 1) // PAGE_SIZE if own.rank and own.standing.among_leaders else 0


async def profile(ctx: Context, actor: Actor) -> Profile:
    board, who = current_board(actor), (actor.guild_id, actor.user_id)
    place = await own_place(ctx, board, actor.user_id)
    async with ctx.read() as tx:
        right, known = await personal.accuracy(tx, *who)
        recent = await personal.past_answers(tx, *who, limit=RECENT_ANSWERS)
        played = await ledger.rated(tx, board, actor.user_id)
    running, history = Standing(), []
    for poll in played:
        running.add(board, poll)
        history.append((poll.at, board.rate(running.lead, running.weight)))
    recent = [past for past in recent if actor.can_see(past.question)]
    return Profile(board, place, right, known, recent, history)


async def scoreboard(ctx: Context, guild_id: int) -> Scoreboard:
    return await ctx.fetch(results.scoreboard, guild_id)

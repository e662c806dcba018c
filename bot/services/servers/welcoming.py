"""A new server: its language, its one welcome, and the daily question that starts from it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from bot.domain.actors import Actor
from bot.domain.decks import SCHEDULED, Deck, DeckEntry, DeckState
from bot.domain.deliveries import Purpose, Subject
from bot.domain.errors import Refusal
from bot.domain.moderation_log import Deed
from bot.domain.parsing.times import parse_schedule, parse_zone
from bot.domain.settings import UNDECIDED, Settings
from bot.services.context import Context
from bot.services.decks import changing, draft, posting
from bot.services.servers import moderation
from bot.store import decks, guilds, outbox
from bot.wording import tr
from bot.wording.languages import nearest_shipped

# Short of a day, so that each result comes before the next question.
DAILY_DURATION = timedelta(hours=23)


async def arrive(ctx: Context, guild_id: int, channel_id: int | None, locale: str) -> None:
    """Greet a server that Serum knows nothing of. One that invites it back has been greeted."""
    async with ctx.write() as tx:
        if await guilds.is_known(tx, guild_id):
            return
        await guilds.lock(tx, guild_id)
        # Outside Community servers Discord says en-US whatever the members speak.
        language = UNDECIDED if locale == "en-US" else nearest_shipped(locale) or UNDECIDED
        await guilds.change(tx, guild_id, language=language)
        if channel_id:
            await outbox.owe(tx, Purpose.WELCOME, Subject(0, guild_id, channel_id), ctx.now())
    ctx.forget_settings(guild_id)


async def adopt_language(ctx: Context, guild_id: int, locale: str) -> Settings:
    """Give a server that has no language yet that of its first moderator."""
    async with ctx.changing_settings(guild_id) as (tx, settings):
        if settings.language == UNDECIDED:
            await guilds.change(tx, guild_id, language=nearest_shipped(locale) or "en")
    return await ctx.settings(guild_id)


async def start_daily(
    ctx: Context, actor: Actor, name: str, entries: Sequence[DeckEntry], when: str, zone: str
) -> Deck:
    """Set the server's time zone and run a deck in the actor's channel, its answers unseen."""
    actor.require_moderator()
    times, zone_name = parse_schedule(when, actor.language), parse_zone(zone, actor.language).key
    new = await draft(ctx, actor, name, entries)
    async with changing(ctx, actor, new.id, Deed.SCHEDULED_DECK, DeckState.DRAFT) as (tx, deck):
        running = await decks.of_guild(tx, actor.guild_id, *SCHEDULED)
        if any(each.channel_id == actor.channel_id for each in running):
            raise Refusal(tr("That channel already has a deck. Line up the next one in /deck."))
        deck = await decks.change(tx, deck, schedule=times, duration=DAILY_DURATION)
        deck = await posting.run(tx, deck, replace(actor.settings, zone_name=zone_name), ctx.now())
    await moderation.configure(ctx, actor, zone_name=zone_name)
    return deck

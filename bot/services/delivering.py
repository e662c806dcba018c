"""The books on what is owed to Discord: what to send next, and how it went."""

from contextlib import suppress
from datetime import timedelta

from bot.domain.decks import Deck
from bot.domain.deliveries import EDIT_INTERVAL, Delivery, Purpose
from bot.domain.errors import StorageUnavailable
from bot.domain.questions import Question
from bot.services.context import Context
from bot.services.kinds import reminding
from bot.store import daily, decks, guilds, outbox, questions

LONGEST_WAIT = timedelta(hours=1)
_PINGS = {Purpose.QUESTION: Purpose.PING, Purpose.QUIZ: Purpose.QUIZ_PING}


async def next_for(ctx: Context, channel_id: int) -> Delivery | None:
    while True:
        async with ctx.read() as tx:
            delivery = await outbox.next_for(tx, channel_id, ctx.now())
            if delivery is None or not delivery.purpose.is_edit:
                return delivery
            post_due_at = await outbox.post_due_time(tx, delivery)  # An edit waits for its message.
        if not delivery.requests:
            await drop(ctx, delivery)  # It rested, and nobody asked for it again.
        elif post_due_at:
            async with ctx.write_quietly() as tx:
                await outbox.change(tx, delivery, due_at=post_due_at)
        else:
            return delivery


async def question_of(ctx: Context, delivery: Delivery) -> Question | None:
    return await ctx.fetch(questions.get, delivery.subject_id)


async def image_of(ctx: Context, question: Question) -> bytes | None:
    return await ctx.fetch(questions.image_of, question) if question.has_image else None


async def deck_of(ctx: Context, deck_id: int) -> Deck | None:
    return await ctx.fetch(decks.get, deck_id)


async def note_attempt(ctx: Context, delivery: Delivery) -> bool:
    """From here on a retry must first look whether it arrived. False if it is no longer owed."""
    async with ctx.write_quietly() as tx:
        return await outbox.change(tx, delivery, tried_at=ctx.now())


async def note_refused(ctx: Context, delivery: Delivery) -> None:
    """This attempt posted nothing, so a retry need only look for an earlier one."""
    async with ctx.write_quietly() as tx:
        await outbox.change(tx, delivery, tried_at=delivery.tried_at)


async def note_sent(ctx: Context, delivery: Delivery, message_id: int) -> None:
    if delivery.purpose is Purpose.BOARD:
        async with ctx.changing_settings(delivery.guild_id) as (tx, settings):
            await outbox.remove(tx, delivery)
            if settings.board_channel_id == delivery.channel_id:
                await guilds.change(tx, delivery.guild_id, board_message_id=message_id)
        return
    if delivery.purpose is Purpose.OUTCOME_DUE:
        async with ctx.write() as tx:
            await reminding.plan_next(tx, delivery, ctx.now())
        return
    settings = await ctx.settings(delivery.guild_id)
    ping = _PINGS.get(delivery.purpose) if settings.ping_role_id else None
    async with ctx.write() if ping else ctx.write_quietly() as tx:
        # A slow reply and the courier can both report one post, and only the first owes its ping.
        if await outbox.remove(tx, delivery) and ping:
            await outbox.owe(tx, ping, delivery.subject, ctx.now())
        await outbox.note_message(tx, delivery, message_id)
        if delivery.purpose is Purpose.RECAP:
            await daily.note_recap(tx, delivery.subject, settings.zone, message_id)


async def hand_back(ctx: Context, delivery: Delivery, message_id: int | None) -> None:
    """Settle a delivery that a reply tried to carry out: done, or the courier's from now on."""
    with suppress(StorageUnavailable):  # Then the courier sees to it when it falls due.
        if message_id is not None:
            await note_sent(ctx, delivery, message_id)
            return
        async with ctx.write() as tx:
            await outbox.change(tx, delivery, due_at=ctx.now())


async def note_edited(ctx: Context, delivery: Delivery) -> None:
    async with ctx.write_quietly() as tx:
        await outbox.rest(tx, delivery, until=ctx.now() + EDIT_INTERVAL)


async def drop(ctx: Context, delivery: Delivery) -> None:
    async with ctx.write_quietly() as tx:
        await outbox.remove(tx, delivery)


async def note_message_gone(ctx: Context, delivery: Delivery) -> None:
    """Stop editing a message that someone deleted."""
    async with ctx.changing_settings(delivery.guild_id) as (tx, _):
        await outbox.remove(tx, delivery)
        if delivery.purpose is Purpose.EDIT_BOARD:
            await guilds.change(tx, delivery.guild_id, board_channel_id=None, board_message_id=None)
        else:
            await outbox.note_message(tx, delivery, None)


async def postpone(
    ctx: Context, delivery: Delivery, first_wait: timedelta, *, whole_channel: bool
) -> timedelta:
    """Try again later, waiting twice as long after each failure."""
    wait = min(first_wait * 2 ** min(delivery.failures, 20), LONGEST_WAIT)
    async with ctx.write_quietly() as tx:
        await outbox.change(tx, delivery, failures=delivery.failures + 1, due_at=ctx.now() + wait)
        if whole_channel:
            await outbox.postpone_channel(tx, delivery, ctx.now() + wait)
    return wait


async def retry_failed(ctx: Context, guild_id: int, channel_id: int | None = None) -> None:
    # Threads and roles change all day, and most are owed nothing.
    failing = await ctx.fetch(outbox.failing_channels, guild_id)
    if channel_id is not None:
        failing &= {channel_id}
    if failing:
        async with ctx.write() as tx:
            await outbox.hurry_failed(tx, failing, ctx.now())

"""The slash commands, each in a file with the buttons and forms that belong to it."""

from typing import Any

from discord import app_commands

from bot.chat.commands import (
    answer,
    ask,
    deck,
    export,
    help,
    leaderboard,
    me,
    polls,
    privacy,
    quiz,
    record,
    resolve,
    result,
    season,
    settings,
)

__all__ = ["COMMANDS", "quiz"]  # A quiz has buttons and no command of its own.

COMMANDS: tuple[app_commands.Command[Any, ..., None], ...] = (
    ask.ask,
    answer.answer,
    polls.close,
    result.result,
    leaderboard.leaderboard,
    me.me,
    help.help_,
    ask.forecast,
    resolve.resolve,
    record.record,
    polls.polls,
    privacy.privacy,
    deck.deck,
    season.season,
    settings.settings,
    export.export,
)

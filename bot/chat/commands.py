"""Every command. Importing a subject also registers its buttons and forms."""

from bot.chat.boards.commands import leaderboard
from bot.chat.boards.seasons import season
from bot.chat.daily import suggestions as suggestions  # It has buttons and no command.
from bot.chat.decks.commands import deck
from bot.chat.help import help_
from bot.chat.moderation.commands import export, settings
from bot.chat.personal.me import me
from bot.chat.personal.privacy import privacy
from bot.chat.personal.track_record import record
from bot.chat.questions import details as details  # It has buttons and no command.
from bot.chat.questions.answering import answer
from bot.chat.questions.asking import ask, forecast, poll_from_message
from bot.chat.questions.listing import polls
from bot.chat.questions.managing import close
from bot.chat.questions.resolving import resolve
from bot.chat.questions.results import result

COMMANDS = (
    *(ask, answer, close, result, leaderboard, me, help_),
    *(forecast, resolve, record, polls, privacy),
    *(deck, season, settings, export),
    poll_from_message,
)

"""Times as members type them, in any language.

`vocabulary` turns a language's words into English tokens. `zones`, `clock`, `lengths` and `dates`
each read one part of those, in whatever order it comes, and `moments` and `schedule` put the parts
together. A word that nothing reads is never dropped: the text is refused.
"""

from bot.domain.parsing.times.dates import spell_date, spell_moment
from bot.domain.parsing.times.lengths import parse_duration
from bot.domain.parsing.times.moments import UNDERSTOOD_AS, Moment, parse_moment
from bot.domain.parsing.times.schedule import USUAL_SCHEDULE, Schedule, parse_schedule
from bot.domain.parsing.times.vocabulary import say
from bot.domain.parsing.times.zones import parse_zone

__all__ = [
    "UNDERSTOOD_AS",
    "USUAL_SCHEDULE",
    "Moment",
    "Schedule",
    "parse_duration",
    "parse_moment",
    "parse_schedule",
    "parse_zone",
    "say",
    "spell_date",
    "spell_moment",
]

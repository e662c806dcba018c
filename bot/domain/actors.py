"""Who is asking for something, and what they may do."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime

from bot.domain.decks import Deck
from bot.domain.errors import NotAllowed
from bot.domain.parsing.times import Moment, parse_moment
from bot.domain.questions import NO_AUDIENCE, Question, State
from bot.domain.settings import Settings
from bot.wording import ENGLISH, Language, length_of_time, tr


@dataclass(slots=True, kw_only=True)
class Actor:
    """A member at the moment of a command or a press. Costly facts are looked up on demand."""

    guild_id: int
    user_id: int
    name: str
    language: Language = ENGLISH
    channel_id: int
    audience_id: int
    parent_id: int  # The channel itself, or a thread's parent.
    joined_at: datetime | None
    manages_server: bool
    has_role: Callable[[int], bool]
    audiences: Callable[[], Collection[int]]
    settings: Settings

    @property
    def is_moderator(self) -> bool:
        role_id = self.settings.moderator_role_id
        return self.manages_server or (role_id is not None and self.has_role(role_id))

    def read_time(
        self,
        text: str,
        now: datetime,
        *,
        start: datetime | None = None,
        past: bool = False,
        day_start: bool = False,
    ) -> Moment:
        """`parse_moment`, in the member's language and the server's time zone."""
        zone, language = self.settings.zone, self.language
        return parse_moment(
            text, now=now, zone=zone, start=start, past=past, day_start=day_start, language=language
        )

    def can_view(self, subject: Question | Deck) -> bool:
        return subject.guild_id == self.guild_id and (
            subject.audience_id == self.audience_id or subject.audience_id in self.audiences()
        )

    def can_see(self, question: Question) -> bool:
        if question.audience_id == NO_AUDIENCE and question.author_id == self.user_id:
            return question.guild_id == self.guild_id
        is_shown = question.state is not State.SCHEDULED or self.can_manage(question)
        return is_shown and self.can_view(question)

    def can_manage(self, question: Question) -> bool:
        return self.user_id == question.author_id or self.is_moderator

    def require_sight(self, question: Question | None) -> Question:
        """One refusal for what is hidden and what does not exist, so that neither gives it away."""
        if question is None or not self.can_see(question):
            raise NotAllowed(
                tr("I can't find that here. Pick one of the suggestions, or look in /polls.")
            )
        return question

    def require_moderator(self) -> None:
        if not self.is_moderator:
            raise NotAllowed(
                tr(
                    "Only moderators can do that: members with Manage Server, "
                    "or with the moderator role chosen in /settings."
                )
            )

    def require_manager(self, found: Question | None) -> Question:
        if not self.can_manage(question := self.require_sight(found)):
            raise NotAllowed(tr("Only the question's author or a moderator can do that."))
        return question

    def require_asker(self) -> None:
        settings = self.settings
        if settings.channel_ids and self.parent_id not in settings.channel_ids:
            raise NotAllowed(
                tr(
                    "Questions are switched off in this channel. "
                    "A moderator can allow it in /settings."
                )
            )
        if self.is_moderator:
            return
        if not settings.members_may_ask:
            raise NotAllowed(tr("Only moderators can ask questions in this server."))
        if settings.asker_role_id is not None and not self.has_role(settings.asker_role_id):
            raise NotAllowed(tr("Asking in this server takes a role that you do not have."))

    def require_answerer(self, found: Question | None, now: datetime) -> Question:
        question = self.require_sight(found)
        if question.role_id is not None and not self.has_role(question.role_id):
            raise NotAllowed(tr("This question is for a role that you do not have."))
        tenure = self.settings.min_tenure
        if tenure and (self.joined_at is None or now - self.joined_at < tenure):
            raise NotAllowed(
                tr(
                    "Members can answer once they have been here for {length}.",
                    length=length_of_time(tenure),
                )
            )
        return question

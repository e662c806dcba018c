"""What a kind of question has to say for itself."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from bot.chat.interactions.visit import Visit
from bot.chat.ui.actions import Action
from bot.chat.ui.escape import escape
from bot.chat.ui.forms import Fields
from bot.chat.ui.layout import GREY, PRIMARY, Button, Card, bold, small
from bot.chat.ui.phrases import heading
from bot.domain.answers import Answer
from bot.domain.questions import Question
from bot.domain.results import Result
from bot.services.questions.viewing import OwnPart
from bot.wording import Text, facts, lines, tr, trc

Said = TypeVar("Said", bound=Answer)
Found = TypeVar("Found", bound=Result)


class KindCards(ABC, Generic[Said, Found]):
    new_title: Text
    purpose: Text
    answer_label: Text
    form_title: Text
    voided: Text
    help_page: int  # The page behind How it works.

    @abstractmethod
    def name(self, question: Question) -> Text: ...

    @abstractmethod
    def turnout(self, count: int) -> Text: ...

    @abstractmethod
    def typed_fields(self, question: Question, earlier: Said | None) -> Fields: ...

    @abstractmethod
    def understood(self, question: Question, answer: Said, shares: Text) -> Text:
        """What a receipt says back."""

    @abstractmethod
    def result(self, question: Question, result: Found) -> Card: ...

    @abstractmethod
    async def own_result(
        self, visit: Visit, question: Question, result: Found, own: OwnPart, animated: bool
    ) -> Card: ...

    @abstractmethod
    async def resolved(
        self, visit: Visit, question: Question, opening: Text, zone: str | None
    ) -> Card:
        """The reply to /resolve, which starts with `opening`."""

    def turnout_while_open(self, count: int) -> Text:
        return bold(self.turnout(count))

    def tapped_fields(self, question: Question, earlier: Said | None) -> Fields | None:
        """A form that needs no typing, or None if taps cannot say it."""
        return None

    def answer_button(self, question: Question) -> Button:
        return Button(self.answer_label, Action.ANSWER.id(question.id), PRIMARY)

    def option_buttons(self, question: Question) -> list[Button]:
        """Each opens the form with its option chosen."""
        return []

    def footer(self, question: Question, *notes: Text | None) -> Text:
        return small(facts(*notes, escape(question.topic), self.name(question)))

    def note(self, question: Question, text: Text) -> Card:
        """A few words in the place of a result."""
        return Card([lines(heading(question), text, self.footer(question))], GREY)


def own_result_button(question: Question) -> Button:
    return Button(tr("How did I do?"), Action.OWN_RESULT.id(question.id), PRIMARY)


def result_button(question: Question) -> Button:
    return Button(trc("button: show it", "Result"), Action.RESULT.id(question.id))

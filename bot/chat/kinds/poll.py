"""Polls: a vote with a prediction of the vote, and the answer that those select."""

from bot.chat.boards.cards import leaderboard_button, own_place_text
from bot.chat.boards.methods import scoreboard_so_far
from bot.chat.interactions.visit import Visit
from bot.chat.kinds import vote_fields
from bot.chat.kinds.base import KindCards, own_result_button
from bot.chat.kinds.own_points import own_points_card
from bot.chat.kinds.verdict import verdict_text
from bot.chat.ui import pictures
from bot.chat.ui.actions import Action
from bot.chat.ui.layout import AMBER, GREEN, PRIMARY, Button, Card, bold, small
from bot.chat.ui.phrases import explanation, full_option, heading, option_label, option_list
from bot.domain.answers import Vote
from bot.domain.questions import UNFINISHED, Question
from bot.domain.results import PollResult
from bot.domain.standings import Contest
from bot.services.questions.practice import SIMULATED_MEMBERS
from bot.services.questions.viewing import OwnPart
from bot.services.scores import ranking
from bot.wording import Text, facts, lines, sentences, tr, trc, trn
from scoring import MIN_ANSWERS

_OPTION_ON_BUTTON = 30  # About what a phone shows.
PRACTICE = trn(
    "Practice poll, joined by {count} simulated member, who cannot read the question.",
    "Practice poll, joined by {count} simulated members, who cannot read the question.",
    SIMULATED_MEMBERS,
)


class PollCards(KindCards[Vote, PollResult]):
    new_title = tr("New poll")
    purpose = tr("Answers are private")
    answer_label = trc("button", "Answer")
    form_title = tr("Your private answer")
    voided = tr("**Voided.** This poll counts for nothing.")
    help_page = 0
    typed_fields = staticmethod(vote_fields.exact_fields)
    tapped_fields = staticmethod(vote_fields.tapped_fields)

    def name(self, question: Question) -> Text:
        return tr("Poll #{id}", id=str(question.id))

    def turnout(self, count: int) -> Text:
        return trn("{count} answer", "{count} answers", count)

    def turnout_while_open(self, count: int) -> Text:
        if count >= MIN_ANSWERS:
            return bold(self.turnout(count))
        return trn(
            "**{count} answer**, {needed} needed",
            "**{count} answers**, {needed} needed",
            count,
            needed=MIN_ANSWERS,
        )

    def option_buttons(self, question: Question) -> list[Button]:
        return [
            Button(
                option_label(question.options, number, _OPTION_ON_BUTTON),
                Action.VOTE.id(question.id, question.revision, number),
                PRIMARY,
            )
            for number in range(len(question.options))
        ]

    def understood(self, question: Question, answer: Vote, shares: Text) -> Text:
        chosen = tr("Your answer: **{option}**", option=full_option(question, answer.choice))
        sure = vote_fields.CONFIDENCE_NAMES[answer.confidence] if answer.confidence else None
        expected = tr("You expect the others to vote: {shares}", shares=shares)
        return lines(facts(chosen, sure), expected)

    def result(self, question: Question, result: PollResult) -> Card:
        if result.votes:
            return self._tallied(question, result)
        too_few = trn(
            "**Too few answers to score.** It got {count} answer and needed {needed}, so there is "
            "no tally and there are no points.",
            "**Too few answers to score.** It got {count} answers and needed {needed}, so there is "
            "no tally and there are no points.",
            result.turnout,
            needed=MIN_ANSWERS,
        )
        return self.note(question, lines(too_few, _true_answer(question, result)))

    async def own_result(
        self, visit: Visit, question: Question, result: PollResult, own: OwnPart, animated: bool
    ) -> Card:
        board = ranking.current_board(visit.actor)
        place = await ranking.own_place(visit.ctx, board, visit.actor.user_id)
        return own_points_card(question, result, own, own_place_text(board, place))

    async def resolved(
        self, visit: Visit, question: Question, opening: Text, zone: str | None
    ) -> Card:
        scoreboard = await ranking.scoreboard(visit.ctx, question.guild_id)
        return Card([lines(opening, _ruling(question)), scoreboard_so_far(scoreboard)])

    def _tallied(self, question: Question, result: PollResult) -> Card:
        board = leaderboard_button(Action.BOARD.id(Contest.POLLS))
        if question.practice:
            board = leaderboard_button(Action.PRACTICE_BOARD.id(question.id))
        details = Button(tr("Details"), Action.DETAILS.id(question.id))
        truth, answer = _true_answer(question, result), verdict_text(question, result)
        return Card(
            [
                lines(heading(question), truth or answer),
                answer if truth else None,
                pictures.tally(question, result, result.answer),
                self._key(question, result),
                [own_result_button(question), details, board],
            ],
            GREEN if result.is_clear else AMBER,
        )

    def _key(self, question: Question, result: PollResult) -> Text:
        key = None if pictures.tally_names_all(question) else option_list(question.options)
        practice = small(PRACTICE) if question.practice else None
        return lines(key, practice, self.footer(question, self.turnout(result.turnout)))


def _true_answer(question: Question, result: PollResult) -> Text | None:
    if question.outcome is None:
        return None
    text = tr("**True answer: {option}**", option=full_option(question, question.outcome))
    if len(result.answer) == 1:
        right = result.answer == [question.outcome]
        text = facts(text, tr("Truth Serum was right") if right else tr("Truth Serum was wrong"))
    return lines(text, explanation(question))


def _ruling(question: Question) -> Text:
    if question.outcome is None:
        return tr("The true answer is removed.")
    effect = (
        tr("Nobody's points change.") if question.member_ruled else tr("The points now follow it.")
    )
    if question.state in UNFINISHED:
        effect = tr("It stays secret until the close.")
    option = full_option(question, question.outcome)
    return sentences(tr("True answer recorded: **{option}**.", option=option), effect)

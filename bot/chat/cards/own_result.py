"""How did I do? One member's part in a result, for their eyes only."""

from bot.chat import pictures
from bot.chat.actions import Action
from bot.chat.cards.leaderboard import own_place_text
from bot.chat.cards.phrases import brief, heading, points, shares_of, signed
from bot.chat.layout import Button, Card, lines, small
from bot.domain.answers import Answer
from bot.domain.parsing.shares import percent
from bot.domain.questions import Kind, Question
from bot.domain.results import MIN_FORECASTERS, ForecastResult, PollResult
from bot.domain.standings import Board, Credit, OwnPlace, PollDetail, shown_points
from bot.services.reading import OwnPart


def own_poll_card(
    question: Question, result: PollResult, own: OwnPart, board: Board, place: OwnPlace
) -> Card:
    answer, credit = own.answer, own.credit
    if answer is None or answer.choice is None:
        return Card([lines(heading(question), "You did not answer this one.")])
    said = lines(
        heading(question),
        f"Your answer: **{brief(question.options[answer.choice], 100)}**",
        f"You expected: {shares_of(question, answer.shares)}",
        f"The vote was: {shares_of(question, result.actual)}" if result.votes else None,
    )
    if question.kind is Kind.OPINION:
        return Card([said, "Opinion polls give no points."])
    if credit is None:
        waiting = "Your points are still being added. Look again in a moment."
        return Card([said, waiting if result.votes else "Too few answered for any points."])
    standing = own_place_text(board, place)
    return Card(
        [
            said,
            _points_text(credit),
            _truth_text(question, answer, credit),
            "Practice points count for nothing." if question.practice else standing,
        ]
    )


def _points_text(credit: Credit) -> str:
    detail = PollDetail(*(figure or 0.0 for figure in credit.detail))
    total, for_choice = shown_points(credit.points), shown_points(detail.choice_points)
    for_guess = total - for_choice  # So that the parts shown add up.
    choice_reasons = (
        "Against what the others expected, it did worse than the average answer.",
        "It did as well as the average answer.",
        "Against what the others expected, it did better than the average answer.",
    )
    guess_reasons = (
        "It was further from the others' votes than the average one.",
        "It was as close as the average one.",
        "It was closer to the others' votes than the average one.",
    )
    return lines(
        f"**{signed(total)} points**",
        f"{signed(for_choice)} for your answer. {choice_reasons[_side(for_choice)]}",
        f"{signed(for_guess)} for your prediction. {guess_reasons[_side(for_guess)]}",
        small(
            "A poll's points add up to zero. Your Bayesian Truth Serum score, "
            f"as published: {signed(detail.bts_score, 3)}"
        ),
    )


def _side(amount: int) -> int:
    return (amount > 0) - (amount < 0) + 1


def _truth_text(question: Question, answer: Answer, credit: Credit) -> str | None:
    if question.outcome is None:
        return None
    reason = "Points are settled at the close from the group's answers alone, so"
    if answer.choice == question.outcome:
        lost = f" {reason} you can be right and still lose some: when your answer was less common"
        lost += " than the others expected, or your prediction was off."
        return "**You were right.**" + (lost if shown_points(credit.points) < 0 else "")
    truth = f"**The true answer was {brief(question.options[question.outcome])}.**"
    gained = f" {reason} you keep your {points(credit.points)}."
    return truth + (gained if shown_points(credit.points) > 0 else "")


async def own_forecast_card(
    question: Question, result: ForecastResult, own: OwnPart, *, animated: bool
) -> Card:
    counted = [(update.at, update.shares) for update in own.updates if update.at <= question.cutoff]
    if not counted:
        late = "Your forecasts came after the outcome was known, so they do not count."
        return Card(
            [lines(heading(question), late if own.updates else "You did not forecast this.")]
        )
    first, last = counted[0][1], counted[-1][1]
    said = [f"Your forecast: {shares_of(question, last)}"]
    if first != last:
        said.insert(0, f"You began at: {shares_of(question, first)}")
    if question.outcome is not None:
        happened = brief(question.options[question.outcome])
        said.append(f"You gave **{percent(last[question.outcome])}** to what happened: {happened}.")
    replay = [] if animated else [Button("Replay", Action.OWN_RESULT.id(question.id, 1))]
    return Card(
        [
            lines(heading(question), *said),
            _peer_text(result, own.credit) if own.credit else "Scores come with the outcome.",
            await pictures.evolution(question, result, counted, animated=animated),
            replay,
        ]
    )


def _peer_text(result: ForecastResult, credit: Credit) -> str:
    if result.turnout < MIN_FORECASTERS:
        return (
            f"A score against others takes {MIN_FORECASTERS} forecasters. "
            "This still counts for your accuracy in `/record`."
        )
    return lines(
        f"**Score against the others: {signed(credit.points, 1)}**",
        "Above zero means that you gave the outcome more of a chance than they did. It is weighted "
        f"by time: yours stood beside theirs for {percent(credit.weight)} of the planned length.",
        None
        if credit.ranked
        else "You resolved this forecast, so it is not on your leaderboard score.",
    )

"""How did I do? One member's part in a result, for their eyes only."""

from bot.chat import pictures
from bot.chat.actions import Action
from bot.chat.cards.phrases import brief, heading, points, shares_of, short_option, signed
from bot.chat.layout import Button, Card, lines, small
from bot.domain.answers import Answer
from bot.domain.parsing.shares import percent, whole_percents
from bot.domain.questions import Kind, Question
from bot.domain.results import MIN_FORECASTERS, ForecastResult, PollResult
from bot.domain.standings import Credit, PollDetail, shown_points
from bot.services.reading import OwnPart


def own_poll_card(question: Question, result: PollResult, own: OwnPart, standing: str) -> Card:
    answer, credit = own.answer, own.credit
    if answer is None or answer.choice is None:
        return Card([lines(heading(question), "You did not answer this one.")])
    said = lines(
        heading(question),
        f"Your answer: **{brief(question.options[answer.choice], 100)}**",
        _prediction_text(question, result, answer),
    )
    if question.kind is Kind.OPINION:
        return Card([said, "Opinion polls give no points."])
    if credit is None:
        waiting = "Your points are still being added. Look again in a moment."
        return Card([said, waiting if result.votes else "Too few answered for any points."])
    return Card(
        [
            said,
            _points_text(credit),
            _truth_text(question, answer, credit),
            "Practice points count for nothing." if question.practice else standing,
        ]
    )


def _prediction_text(question: Question, result: PollResult, answer: Answer) -> str:
    if not result.votes:
        return f"You expected: {shares_of(question, answer.shares)}"
    pairs = enumerate(zip(answer.shares, whole_percents(result.actual), strict=True))
    return lines(
        *(
            f"{short_option(question, option)}: you expected {percent(guess)}, it got {got}%"
            for option, (guess, got) in pairs
        )
    )


def _points_text(credit: Credit) -> str:
    detail = PollDetail(*(figure or 0.0 for figure in credit.detail))
    total, for_choice = shown_points(credit.points), shown_points(detail.choice_points)
    for_guess = total - for_choice  # So that the parts shown add up.
    return lines(
        f"**{signed(total)} points**",
        f"{signed(for_choice)} for your answer: whether more of the others gave it than expected",
        f"{signed(for_guess)} for your prediction: how close it came to the others' votes",
        small(
            "The average member gets 0. A small poll is worth less, and so is an answer that "
            "hardly anyone gave or expected."
        ),
        small(
            "Your Bayesian Truth Serum score, by the formula as published, is "
            f"{signed(detail.bts_score, 3)}. Ratings use the points instead."
        ),
    )


def _truth_text(question: Question, answer: Answer, credit: Credit) -> str | None:
    if question.outcome is None:
        return None
    reason = " Points come from the group's answers alone, not from the true answer, so"
    earned = shown_points(credit.points)
    if answer.choice == question.outcome:
        lost = (
            f"{reason} you can be right and still lose some: another answer may beat expectations "
            "by more, or your prediction may be off."
        )
        return "**You were right.**" + (lost if earned < 0 else "")
    truth = f"**The true answer was {brief(question.options[question.outcome], 100)}.**"
    return truth + (f"{reason} you keep your {points(credit.points)}." if earned > 0 else "")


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
        said = [
            f"You began at: {shares_of(question, first)}",
            f"You ended at: {shares_of(question, last)}",
        ]
    if len(counted) < len(own.updates):
        said.append("Your updates after the outcome was known do not count.")
    if question.outcome is not None:
        happened = brief(question.options[question.outcome], 100)
        said.append(
            f"Outcome: **{happened}**. You gave that **{percent(last[question.outcome])}**."
        )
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
        "A score above 0 means giving the outcome more of a chance than they did. Early forecasts "
        f"count for more: yours stood for {percent(credit.weight)} of the planned time.",
        None if credit.ranked else "You resolved this one, so it stays off your leaderboard score.",
    )

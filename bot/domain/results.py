"""What a close found. Stored as announced, and holding nothing about any one member."""

from dataclasses import dataclass, field

from scoring import MIN_ANSWERS, PollScore
from scoring.decision import CLEAR_LEAD

# The methods on the scoreboard. Stored results start their picks with these, in this order.
# Here "verdict" is whatever was announced.
PICKS = ("verdict", "majority", "surprisingly_popular")


@dataclass(frozen=True, slots=True, kw_only=True)
class PollResult:
    """Picks are lists of options, because of ties. All is empty when too few answered."""

    turnout: int
    votes: list[int] = field(default_factory=list)
    expected: list[float] = field(default_factory=list)
    """The mean prediction: the one figure that members are shown."""
    bts_scores: list[float | None] = field(default_factory=list)
    estimate: list[float] = field(default_factory=list)
    verdict: list[int] = field(default_factory=list)
    favoured: list[int] = field(default_factory=list)
    """What members' records put in the verdict's place, if they did."""
    majority: list[int] = field(default_factory=list)
    surprisingly_popular: list[int] = field(default_factory=list)
    bts: list[int] = field(default_factory=list)
    panel: list[int] = field(default_factory=list)
    panel_size: int = 0

    @classmethod
    def of(cls, score: PollScore) -> "PollResult":
        return cls(
            turnout=len(score.points),
            votes=score.votes.tolist(),
            expected=score.mean_prediction.tolist(),
            bts_scores=score.bts_scores.tolist(),
            estimate=score.estimate.tolist(),
            verdict=list(score.verdict),
            favoured=[] if score.answer == score.verdict else list(score.answer),
            majority=list(score.majority),
            surprisingly_popular=list(score.surprisingly_popular),
            bts=list(score.bts),
            panel=list(score.panel),
            panel_size=score.panel_size,
        )

    @property
    def actual(self) -> list[float]:
        return [count / self.turnout for count in self.votes]

    @property
    def shown_scores(self) -> list[float | None]:
        """The BTS scores that may be published, with None for the rest.

        The score of an option that one or two chose would give their predictions away. All add up
        to 0, so the other options' would too, unless enough votes are withheld to hide among.
        """
        withheld = sum(count for count in self.votes if count < MIN_ANSWERS)
        return [
            None if count < MIN_ANSWERS or 0 < withheld < MIN_ANSWERS else score
            for count, score in zip(self.votes, self.bts_scores, strict=True)
        ]

    @property
    def answer(self) -> list[int]:
        return self.favoured or self.verdict

    @property
    def margin(self) -> float:
        """How much likelier the answer is than the next option."""
        chances = list(self.estimate)
        return chances.pop(self.answer[0]) - max(chances) if self.answer else 0

    @property
    def is_clear(self) -> bool:
        return self.margin >= CLEAR_LEAD

    @property
    def is_close_call(self) -> bool:
        return len(self.answer) == 1 and abs(self.margin) < CLEAR_LEAD

    @property
    def overturned(self) -> bool:
        return len(self.answer) == 1 and self.answer[0] not in self.majority

    @property
    def picks(self) -> list[list[int]]:
        """Each method's pick, in the order of PICKS."""
        return [self.answer, self.majority, self.surprisingly_popular]


@dataclass(frozen=True, slots=True, kw_only=True)
class ForecastResult:
    """The community's path, from the blurred copies. A figure is None while too few stood."""

    turnout: int
    moments: list[float]
    """When each figure was taken, in seconds."""
    quartiles: list[list[list[float | None]]]
    """The lower quartile, the median and the upper quartile, each by moment and then by option."""

    @property
    def median(self) -> list[list[float | None]]:
        return self.quartiles[1]

    @property
    def final(self) -> list[float] | None:
        shares = [share for last in self.median[-1:] for share in last if share is not None]
        return shares or None


Result = PollResult | ForecastResult


@dataclass(frozen=True, slots=True)
class Scoreboard:
    """How often each method was right on polls with a known answer. A tie shares the credit."""

    total: int
    right: dict[str, float]


@dataclass(frozen=True, slots=True, kw_only=True)
class QuizSummary:
    """What can be known only at the close. The rest of a summary is a `Review`."""

    players: int
    known: int  # The panel's questions: those scored, with a true answer.
    right: dict[str, float]  # The methods that the panel is compared with.
    panel_sizes: list[int]
    panel_right: list[float]


def tally_methods(polls: list[tuple[list[list[int]], int, int]]) -> Scoreboard:
    """Total rows of (each method's pick, the true answer, how many polls went that way)."""
    right = dict.fromkeys(PICKS, 0.0)
    for picks, outcome, count in polls:
        for method, pick in zip(PICKS, picks, strict=False):
            if outcome in pick:
                right[method] += count / len(pick)
    return Scoreboard(sum(count for _, _, count in polls), right)

"""The Bayesian Truth Serum and its relatives: arrays in, frozen results out."""

from scoring.panel import panel_accuracy
from scoring.points import rating
from scoring.poll import MIN_ANSWERS, RECORD_WIDTH, RULE_VERSION, PollScore, score_poll
from scoring.simulation import SimulatedPoll, simulate_poll

__all__ = [
    "MIN_ANSWERS",
    "RECORD_WIDTH",
    "RULE_VERSION",
    "PollScore",
    "SimulatedPoll",
    "panel_accuracy",
    "rating",
    "score_poll",
    "simulate_poll",
]

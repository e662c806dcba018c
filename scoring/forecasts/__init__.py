"""Scores and track records for forecasts on questions that resolve.

`score_question` and `score_questions` turn updates into `ForecastScores`, and `track_record` and
`ranking` sum those up. For a yes/no question, option 0 is Yes.
"""

from scoring.forecasts.calibration import CalibrationBin, calibration
from scoring.forecasts.community import CommunityPath, community_path
from scoring.forecasts.information import Information, information
from scoring.forecasts.intervals import MIN_QUESTIONS, Figure
from scoring.forecasts.measures import (
    brier_score,
    forecast_rating,
    gain_over_chance,
    log_score,
    peer_score,
)
from scoring.forecasts.record import (
    Accuracy,
    Standing,
    TrackRecord,
    ranking,
    skill_score,
    track_record,
)
from scoring.forecasts.resolve import score_question, score_questions
from scoring.forecasts.scores import ForecastScores
from scoring.forecasts.table import Questions, Updates

__all__ = [
    "MIN_QUESTIONS",
    "Accuracy",
    "CalibrationBin",
    "CommunityPath",
    "Figure",
    "ForecastScores",
    "Information",
    "Questions",
    "Standing",
    "TrackRecord",
    "Updates",
    "brier_score",
    "calibration",
    "community_path",
    "forecast_rating",
    "gain_over_chance",
    "information",
    "log_score",
    "peer_score",
    "ranking",
    "score_question",
    "score_questions",
    "skill_score",
    "track_record",
]

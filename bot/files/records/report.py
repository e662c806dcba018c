"""Track records and rankings as JSON values, with None for what is not defined."""

from collections.abc import Mapping, Sequence
from typing import Any

from scoring.forecasts import Accuracy, CalibrationBin, Figure, Standing, TrackRecord

Json = dict[str, Any]


def record_json(name: str, record: TrackRecord) -> Json:
    bits = record.information
    return {
        **_summary(name, record),
        "initial": _accuracy(record.initial),
        "time_averaged": _accuracy(record.time_averaged),
        **_figures({"peer": record.peer}),
        "information": _figures(
            vars(bits) if bits else dict.fromkeys(["total", "direction", "extremity"])
        ),
        "calibration": _calibration(record.final_calibration),
        "initial_calibration": _calibration(record.initial_calibration),
    }


def ranking_json(names: Sequence[str], standings: Sequence[Standing]) -> Json:
    return {"forecasters": [_summary(names[each.forecaster], each) for each in standings]}


def _summary(name: str, record: TrackRecord | Standing) -> Json:
    return {
        "forecaster": name,
        "questions": record.final.questions,
        "compared": record.final.compared,
        "final": _accuracy(record.final),
        "coverage": record.coverage,
        "rating": record.rating,
    }


def _accuracy(form: Accuracy) -> Json:
    figures = _figures({"brier": form.brier, "log": form.log, "skill": form.skill})
    return {**figures, "questions": form.questions, "compared": form.compared}


def _calibration(bins: Sequence[CalibrationBin]) -> list[Json]:
    return [vars(each) | _figures({"observed": each.observed}) for each in bins]


def _figures(figures: Mapping[str, Figure | None]) -> Json:
    values = {name: figure and figure.value for name, figure in figures.items()}
    intervals = {name: figure and figure.interval for name, figure in figures.items()}
    return {**values, "intervals": intervals}

"""A track record in plain words, for Discord and the terminal alike."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.domain.parsing.text import listed
from scoring.forecasts import (
    MIN_FOR_INFORMATION,
    MIN_QUESTIONS,
    Accuracy,
    CalibrationBin,
    Figure,
    TrackRecord,
)

_FULLEST_BINS = 3
_BRIER_SCALE = "Perfect is 0, and a coin toss gets 0.25."


@dataclass(frozen=True)
class Section:
    title: str
    lines: list[str]
    scale: str = ""  # How to read the figures.


def summarise(record: TrackRecord) -> list[Section]:
    """Plain text. The first section is a headline that stands alone, fit to be shared.

    What the record is too short for is named once, in the headline, and has no section.
    """
    if not record.questions:
        return [Section("Track record", ["No resolved forecasts yet."])]
    skills = _by_form(record, _skill)
    briers = _by_form(record, lambda form: _figure(form.brier, ".3f"))
    sections = [
        Section(
            "Skill",
            skills if any(form.skill for form in _forms(record).values()) else [],
            "Against the others' median: at the first forecast, at the end, and throughout.",
        ),
        # With no skill to show, the headline has the Brier score.
        Section("Brier score", briers if record.final.skill or briers[1:] else [], _BRIER_SCALE),
        Section(
            "Log score",
            _by_form(record, lambda form: _figure(form.log, ".3f")),
            "Perfect is 0, and a coin toss gets -0.69.",
        ),
        Section("Peer score", _peer(record), "Above 0 beats the others on the same questions."),
        Section("Calibration", _calibration(record), "For the most common final forecasts."),
        Section(
            "Information",
            _information(record),
            "Bits a question: guessing gives about 0, and knowing every answer at most 1.",
        ),
    ]
    return [_headline(record), *(section for section in sections if section.lines)]


def _headline(record: TrackRecord) -> Section:
    final = record.final
    lines = [
        f"{record.questions:,} resolved question{'s' * (record.questions != 1)}, "
        f"{final.compared:,} compared with the community."
    ]
    if final.skill and final.skill.interval:
        lines += [
            f"Skill: {_skill(final)}, {_skill_in_words(*final.skill.interval)}.",
            "A skill of 0 is a coin toss, and 1 is the community.",
        ]
    else:
        lines.append(f"Brier score: {_figure(final.brier, '.3f')}. {_BRIER_SCALE}")
        if final.compared >= MIN_QUESTIONS:
            lines.append("No skill score: the community was not clearly better than chance.")
    has_intervals = record.questions >= MIN_QUESTIONS
    needs = (
        (f"intervals ({MIN_QUESTIONS} questions)", has_intervals),
        (f"a skill score ({MIN_QUESTIONS} compared)", final.compared >= MIN_QUESTIONS),
        (f"information ({MIN_FOR_INFORMATION} with two options)", record.information),
    )
    if lacking := [need for need, is_met in needs if not is_met]:
        lines.append(f"This record is too short for {listed(lacking, 'or')}.")
    return Section("Track record", lines, "Ranges are 95% intervals." if has_intervals else "")


def _forms(record: TrackRecord) -> dict[str, Accuracy]:
    forms = {
        "initial": record.initial,
        "final": record.final,
        "time-averaged": record.time_averaged,
    }
    return {name: form for name, form in forms.items() if form.questions}


def _by_form(record: TrackRecord, describe: Callable[[Accuracy], str]) -> list[str]:
    """A line for each form, or one for several that read the same."""
    alike: dict[str, list[str]] = {}
    for name, form in _forms(record).items():
        alike.setdefault(describe(form), []).append(name)
    return [f"{listed(names).capitalize()}: {text}" for text, names in alike.items()]


def _skill(form: Accuracy) -> str:
    if form.skill:
        return _figure(form.skill, ".2f")
    if form.compared < MIN_QUESTIONS:
        return f"none yet, with {form.compared} of {MIN_QUESTIONS} questions compared"
    return "none, as the community was not clearly better than chance"


def _skill_in_words(low: float, high: float) -> str:
    """Only what the whole interval supports."""
    low, high = round(low, 2), round(high, 2)
    if low > 1:
        return "better than the community"
    if high < 0:
        return "worse than a coin toss"
    if low > 0:
        versus = "behind" if high < 1 else "not clearly different from"
        return f"better than a coin toss and {versus} the community"
    if high < 1:
        return "behind the community and not clearly better than a coin toss"
    return "too uncertain to tell from a coin toss or from the community"


def _peer(record: TrackRecord) -> list[str]:
    if record.peer is None:
        return []
    return [
        f"Average, weighted by time: {_figure(record.peer, '+.1f')}",
        f"Rating: {record.rating:+z.1f}",
    ]


def _calibration(record: TrackRecord) -> list[str]:
    def line(each: CalibrationBin, observed: Figure) -> str:
        came_true = round(observed.value * each.count)
        text = f"Said about {each.forecast:.0%}: {came_true:,} of {each.count:,} came true"
        return (
            text if record.questions < MIN_QUESTIONS else f"{text}, or {_figure(observed, '.0%')}"
        )

    fullest = sorted(record.final_calibration, key=lambda each: -each.count)[:_FULLEST_BINS]
    in_order = sorted(fullest, key=lambda each: each.low)
    return [line(each, each.observed) for each in in_order if each.observed]


def _information(record: TrackRecord) -> list[str]:
    if (bits := record.information) is None:
        return []
    return [
        f"Total: {_figure(bits.total, '.2f')}",
        f"From direction (which side): {_figure(bits.direction, '.2f')}",
        f"From extremity (how sure): {_figure(bits.extremity, '.2f')}",
    ]


def _figure(figure: Figure | None, form: str) -> str:
    if figure is None:
        return "none"
    form = form.replace(".", "z.")  # no minus sign on a zero
    if figure.interval is None:
        return f"{figure.value:{form}}"
    low, high = figure.interval
    return f"{figure.value:{form}} ({low:{form}} to {high:{form}})"

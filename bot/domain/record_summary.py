"""A track record in plain words, for Discord and the terminal alike."""

from dataclasses import dataclass

from scoring.forecasts import MIN_FOR_INFORMATION, MIN_QUESTIONS, Accuracy, Figure, TrackRecord

_FULLEST_BINS = 3


@dataclass(frozen=True)
class Section:
    title: str
    lines: list[str]


def summarise(record: TrackRecord) -> list[Section]:
    """Plain text. The first section is a headline that stands alone, fit to be shared."""
    if not record.questions:
        return [Section("Track record", ["No resolved forecasts yet."])]
    forms = {
        "Initial": record.initial,
        "Final": record.final,
        "Time-averaged": record.time_averaged,
    }
    return [
        Section("Track record", _headline(record)),
        Section(
            "Skill",
            [
                "Against the others' median: at the first forecast, at the end, and throughout.",
                *(f"{name}: {_skill(form)}" for name, form in forms.items()),
            ],
        ),
        Section(
            "Brier score",
            [
                "Lower is better: 0 is perfect, and always saying 50% gives 0.25.",
                *(f"{name}: {_figure(form.brier, '.3f')}" for name, form in forms.items()),
            ],
        ),
        Section(
            "Log score",
            [
                "Nearer 0 is better, and always saying 50% gives -0.69.",
                *(f"{name}: {_figure(form.log, '.3f')}" for name, form in forms.items()),
            ],
        ),
        Section("Peer score", _peer(record)),
        Section("Calibration", _calibration(record)),
        Section("Information", _information(record)),
    ]


def _headline(record: TrackRecord) -> list[str]:
    final = record.final
    has_intervals = record.questions >= MIN_QUESTIONS
    return [
        f"{record.questions:,} resolved question{'s' * (record.questions != 1)}, "
        f"{final.compared:,} compared with the community.",
        f"Skill: {_skill(final)}",
        "A skill of 0 is a coin toss, and 1 is the community."
        if final.skill
        else f"Brier score: {_figure(final.brier, '.3f')}. Perfect is 0, and a coin toss 0.25.",
        "Ranges in brackets are 95% intervals."
        if has_intervals
        else f"This record is too short for intervals, which take {MIN_QUESTIONS} questions.",
    ]


def _skill(form: Accuracy) -> str:
    if not form.questions:
        return "none, as no forecast stood for a known length of time."
    if form.compared < MIN_QUESTIONS:
        return (
            f"none yet. It takes {MIN_QUESTIONS} questions with a community, "
            f"and this record has {form.compared}."
        )
    if not (form.skill and form.skill.interval):
        return "none, as the community was not clearly better than chance on these questions."
    return f"{_figure(form.skill, '.2f')}, {_skill_in_words(*form.skill.interval)}."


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
        return ["None yet: it takes a forecast that stood beside those of others."]
    return [
        "Above 0 beats the others on the same questions, for the time that each forecast stood.",
        f"Average: {_figure(record.peer, '+.1f')}",
        f"Rating: {record.rating:+z.1f}, from {record.coverage:,.1f} questions' worth of time",
    ]


def _calibration(record: TrackRecord) -> list[str]:
    fullest = sorted(record.final_calibration, key=lambda each: -each.count)[:_FULLEST_BINS]
    return [
        "The most common final forecasts:",
        *(
            f"{each.count:,} at about {each.forecast:.0%}: {_figure(each.observed, '.0%')} happened"
            for each in sorted(fullest, key=lambda each: each.low)
            if each.count
        ),
    ]


def _information(record: TrackRecord) -> list[str]:
    bits = record.information
    if bits is None:
        return [f"Too short a record: it takes {MIN_FOR_INFORMATION} two-option questions."]
    return [
        "Bits a question: guessing gives about 0, and knowing every answer at most 1.",
        f"Total: {_figure(bits.total, '.2f')}",
        f"From direction (which side): {_figure(bits.direction, '.2f')}",
        f"From extremity (how sure): {_figure(bits.extremity, '.2f')}",
    ]


def _figure(figure: Figure | None, form: str) -> str:
    if figure is None:
        return "none"
    form = form.replace(".", "z.")  # no minus sign on a zero
    if figure.interval is None:
        return f"{figure.value:{form}} (too few questions for an interval)"
    low, high = figure.interval
    return f"{figure.value:{form}} ({low:{form}} to {high:{form}})"

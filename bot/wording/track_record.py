"""A track record in plain words, for Discord and the terminal alike."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bot.wording.figures import listed, number, percent, signed
from bot.wording.languages import Language
from bot.wording.messages import Phrase, Text, Value, joined, phrase, sentences, tr, trc, trn
from scoring.forecasts import MIN_QUESTIONS, Figure, TrackRecord
from scoring.forecasts.measures import FULL_RECORD

_FULLEST_BINS = 3
_TITLE = tr("Track record")
_two_places, _three_places = partial(number, places=2), partial(number, places=3)
_with_sign = partial(signed, places=1)


@dataclass(frozen=True)
class Section:
    title: Text
    lines: list[Text]
    scale: Text = ""  # How to read the figures.


def summarise(record: TrackRecord) -> list[Section]:
    """Plain text. The first section is a headline that stands alone, fit to be shared.

    What the track record is too short for is left out.
    """
    if record.final.brier is None:
        return [Section(_TITLE, [tr("No resolved forecasts yet.")])]
    briers, logs = (_by_form(record, measure, _three_places) for measure in ("brier", "log"))
    if len(briers) == 1 and not record.final.skill:
        briers = []  # With no skill to show, the headline has the Brier score.
    sections = [
        _headline(record, record.final.brier),
        Section(
            tr("Skill"),
            _by_form(record, "skill", _two_places),
            tr("Against the others' median: at the first forecast, at the end, and throughout."),
        ),
        Section(tr("Brier score"), briers, _scale(record, record.even_brier)),
        Section(tr("Log score"), logs, _scale(record, record.even_log)),
        Section(
            tr("Peer score"), _peer(record), tr("Above 0 beats the others on the same questions.")
        ),
        Section(
            tr("Calibration"), _calibration(record), tr("For the most common final forecasts.")
        ),
        Section(
            trc("a forecaster's, in bits", "Information"),
            _information(record),
            tr("Bits a question: guessing gives about 0, and knowing every answer at most 1."),
        ),
    ]
    return [section for section in sections if section.lines]


def _headline(record: TrackRecord, brier: Figure) -> Section:
    """Whether they are any good, and the one figure behind that."""
    count = trn("{count} resolved question.", "{count} resolved questions.", record.questions)
    if (skill := record.final.skill) and skill.interval:
        verdict = _skill_in_words(*skill.interval)
        figure = tr("Skill: {skill}.", skill=_figure(skill, _two_places))
        scale = tr("A skill of 0 is a coin toss, and 1 is the community.")
    else:
        verdict = _against_guessing(brier, record.even_brier)
        figure = tr("Brier score: {score}.", score=_figure(brier, _three_places))
        scale = _scale(record, record.even_brier)
    ranges = tr("Ranges are 95% intervals.") if record.questions >= MIN_QUESTIONS else None
    return Section(_TITLE, [verdict, figure], sentences(count, scale, ranges))


def _against_guessing(brier: Figure, even: float) -> Phrase:
    low, high = brier.interval or (0, 1)
    if high < even:
        return tr("Clearly better than guessing.")
    if low > even:
        return tr("Clearly worse than guessing.")
    if brier.value < even:
        return tr("Better than guessing so far, though that could be luck.")
    return tr("No better than guessing so far, though that could be luck.")


def _scale(record: TrackRecord, even: float) -> Phrase:
    score = _two_places(even)
    if math.isclose(record.even_brier, 0.25):
        return tr("Perfect is 0, and a coin toss gets {score}.", score=score)
    return tr("Perfect is 0, and an even split over the options gets {score}.", score=score)


def _by_form(record: TrackRecord, measure: str, write: Callable[[float], Phrase]) -> list[Text]:
    """A line for each form that has the measure, or one for several that read the same."""
    forms = {
        trc("which forecast is scored", "initial"): record.initial,
        trc("which forecast is scored", "final"): record.final,
        trc("which forecast is scored", "time-averaged"): record.time_averaged,
    }
    alike: dict[str, tuple[Phrase, list[Phrase]]] = {}
    for name, form in forms.items():
        if found := getattr(form, measure):
            figure = _figure(found, write)
            alike.setdefault(str(figure), (figure, []))[1].append(name)
    return [joined(": ", _capital(listed(*names)), figure) for figure, names in alike.values()]


@phrase
def _capital(language: Language, label: Phrase) -> str:
    text = label.word(language)
    first = "İ" if language.locale == "tr" and text.startswith("i") else text[:1].upper()
    return first + text[1:]


def _skill_in_words(low: float, high: float) -> Phrase:
    """Only what the whole interval supports."""
    low, high = round(low, 2), round(high, 2)
    if low > 1:
        return tr("Better than the community.")
    if high < 0:
        return tr("Worse than a coin toss.")
    if low > 0 and high < 1:
        return tr("Better than a coin toss and behind the community.")
    if low > 0:
        return tr("Better than a coin toss and not clearly different from the community.")
    if high < 1:
        return tr("Behind the community and not clearly better than a coin toss.")
    return tr("Too uncertain to tell from a coin toss or from the community.")


def _peer(record: TrackRecord) -> list[Text]:
    if record.peer is None:
        return []
    return [
        tr("Average, weighted by time: {score}", score=_figure(record.peer, _with_sign)),
        tr(
            "The same, with a short record counted as {full} questions: {score}",
            full=FULL_RECORD,
            score=_with_sign(record.rating),
        ),
    ]


def came_true(said: float, right: int, total: int, share: Figure | None = None) -> Phrase:
    """How the forecasts of about one chance turned out."""
    told: dict[str, Value] = {"said": _whole_percent(said), "right": right, "total": total}
    if share is None:
        return tr("Said about {said}: {right} of {total} came true", **told)
    told["share"] = _figure(share, _whole_percent)
    return tr("Said about {said}: {right} of {total} came true, or {share}", **told)


def _calibration(record: TrackRecord) -> list[Text]:
    bins, is_long = record.final_calibration, record.questions >= MIN_QUESTIONS
    fullest = sorted(bins, key=lambda each: -each.count)[:_FULLEST_BINS]
    return [
        came_true(each.forecast or 0, each.hits, each.count, each.observed if is_long else None)
        for each in bins
        if each in fullest and each.count
    ]


def _information(record: TrackRecord) -> list[Text]:
    if (bits := record.information) is None:
        return []
    return [
        tr("Total: {bits}", bits=_figure(bits.total, _two_places)),
        tr("From direction (which side): {bits}", bits=_figure(bits.direction, _two_places)),
        tr("From extremity (how sure): {bits}", bits=_figure(bits.extremity, _two_places)),
    ]


def _figure(figure: Figure, write: Callable[[float], Phrase]) -> Phrase:
    if figure.interval is None:
        return write(figure.value)
    low, high = map(write, figure.interval)
    return tr("{value} ({low} to {high})", value=write(figure.value), low=low, high=high)


def _whole_percent(share: float) -> Phrase:
    return percent(round(100 * share) / 100)

"""`serum score`: the bot's answers, chances and ratings for a table of answers."""

import re
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
import orjson

from bot.cli.columns import column_option
from bot.cli.outputs import OUTPUT, check_output, force_option, save
from bot.cli.scored import METHOD_NAMES, ScoredFile, learn_option
from bot.cli.tables import print_table
from bot.cli.terminal import printable
from bot.domain.errors import Refusal
from bot.domain.limits import LETTERS
from bot.domain.parsing.text import quoted, shorten
from bot.domain.results import PollResult
from bot.domain.standings import shown_rating
from bot.files.answers import ROLES, TablePoll
from bot.files.export import csv_bytes
from bot.files.grouping import identity, loose
from bot.files.roles import Naming
from bot.wording.results import chance, right_count
from scoring import MIN_ANSWERS, PollScore
from scoring.labelled import PICKS, Labels, option_rows, respondent_rows

_LISTED_QUESTIONS = 200
_LISTED_RESPONDENTS = 10
_LONGEST_CELL = 120
# JSON may hold these control characters raw, but a terminal would obey them.
_HIGH_CONTROLS = re.compile(rb"\xc2([\x80-\x9f])")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@column_option(ROLES)
@learn_option
@click.option("--json", "as_json", is_flag=True, help="Print every figure as JSON.")
@click.option("--out", type=OUTPUT, metavar="OUT.csv", help="Save the results for a spreadsheet.")
@click.option("--plot", type=OUTPUT, metavar="OUT.png", help="Draw actual against expected shares.")
@click.option("--question", metavar="TEXT", help="Plot this question alone, as the bot would.")
@force_option
def score(
    file: Path,
    naming: Naming,
    learn: bool,
    as_json: bool,
    out: Path | None,
    plot: Path | None,
    question: str | None,
    force: bool,
) -> None:
    """Score a table of poll answers as one server's polls, closed in file order.

    FILE is a CSV or xlsx table with a row for each person, as a survey tool exports it, or with
    a row for each answer. The truth column is optional, and changes no score without --learn:

    \b
      question,respondent,answer,truth,pred_yes,pred_no
      Is Chicago the capital of Illinois?,ada,no,no,0.7,0.3
    """
    check_output(out, ".csv", force, [file])
    check_output(plot, ".png", force, [file])
    if question is not None and not plot:
        raise Refusal("--question chooses what to plot. Add --plot result.png.")
    scored = ScoredFile(file, naming, learn=learn)
    if plot:
        _plot(scored, question, plot, force)
    if out:
        labels = [Labels(poll.question, poll.options, poll.truth) for poll in scored.table.polls]
        columns = option_rows(labels, scored.history.polls)
        save(out, csv_bytes(list(columns), zip(*columns.values(), strict=True)), force)
        click.echo(f"Saved the results in {out}", err=True)
    if as_json:
        report = orjson.dumps(_report(scored))
        click.echo(_HIGH_CONTROLS.sub(lambda found: rb"\u%04x" % found[1][0], report))
    else:
        _print_questions(scored)
        if scored.has_ratings:
            _print_respondents(scored)
        if scored.accuracy.known:
            _print_accuracy(scored)


def _report(scored: ScoredFile) -> dict[str, object]:
    history, found = scored.history, scored.accuracy
    people = respondent_rows(scored.table.respondents, history)
    rows = zip(*people.values(), strict=True)
    summary = {"known": found.known, "right": found.right, "correlations": found.correlations}
    return {
        "questions": list(map(_question_report, scored.table.polls, history.polls)),
        "respondents": [dict(zip(people, row, strict=True)) for row in rows],
        "accuracy": summary if found.known else None,
    }


def _question_report(poll: TablePoll, result: PollScore) -> dict[str, object]:
    def by_option(name: str) -> dict[str, float]:
        return dict(zip(poll.options, getattr(result, name).tolist(), strict=True))

    return {
        "question": poll.question,
        **{name: by_option(name) for name in ("votes", "expected", "bts_scores")},
        **{name: [poll.options[option] for option in getattr(result, name)] for name in PICKS},
        "estimate": by_option("estimate") if len(poll.choices) >= MIN_ANSWERS else None,
    }


def _print_questions(scored: ScoredFile) -> None:
    polls, truth = scored.table.polls, {"Truth": ""} if scored.accuracy.known else {}
    columns = {"Question": "", "Majority": "", "Answer": "", **truth, "Chance": ">", "Answers": ","}
    cells = map(_question_cells, polls[:_LISTED_QUESTIONS], scored.history.polls)
    rows = [[each[heading] for heading in columns] for each in cells]
    print_table("Questions" + _part("first", len(rows), len(polls)), columns, rows)


def _question_cells(poll: TablePoll, result: PollScore) -> dict[str, object]:
    answer = _named(poll, result.answer)
    if not result.answer:
        answer = "no clear answer" if len(poll.choices) >= MIN_ANSWERS else "too few answers"
    elif result.answer != result.verdict:
        answer += " (by records)"
    elif PollResult.of(result).is_close_call:
        answer += " (close call)"
    return {
        "Question": shorten(poll.question, _LONGEST_CELL),
        "Majority": _named(poll, result.majority),
        "Answer": answer,
        "Truth": "" if poll.truth is None else _named(poll, [poll.truth]),
        "Chance": chance(result.estimate.max()) if result.answer else "-",
        "Answers": len(poll.choices),
    }


def _named(poll: TablePoll, options: Sequence[int]) -> str:
    return shorten(" = ".join(poll.options[option] for option in options), _LONGEST_CELL)


def _part(end: str, listed: int, total: int) -> str:
    return f" (the {end} {listed} of {total:,}; --json has them all)" if listed < total else ""


def _print_respondents(scored: ScoredFile) -> None:
    history, names = scored.history, scored.table.respondents
    top = np.argsort(-history.ratings, kind="stable")[:_LISTED_RESPONDENTS]
    figures = {"Rating": "d", "Answered": ",", "Individual": "+z.3f", "Pooled": "+z.3f"}
    rows = zip(
        (shorten(names[member], _LONGEST_CELL) for member in top),
        map(shown_rating, history.ratings[top].tolist()),
        *(each[top] for each in (history.answered, history.individual, history.pooled)),
        map(right_count, history.conventional[top]),
        strict=True,
    )
    title = "Respondents" + _part("top", len(top), len(names))
    print_table(title, {"Respondent": "", **figures, "Conventional": ">"}, rows)


def _print_accuracy(scored: ScoredFile) -> None:
    found = scored.accuracy
    right = ((name, right_count(found.right[key])) for key, name in METHOD_NAMES.items())
    print_table("Known answers", {"Method": "", f"Right, of {found.known:,}": ">"}, right)
    if scored.has_ratings:
        rows = ((index.title(), r) for index, r in found.correlations.items())
        print_table("Finding the experts", {"Index": "", "r with accuracy": "+z.3f"}, rows)


def _plot(scored: ScoredFile, question: str | None, path: Path, force: bool) -> None:
    # Imported on demand, as matplotlib takes longer to load than most files to score.
    from bot.charts.evaluation import surprise_chart
    from bot.charts.result import result_chart

    pairs = zip(scored.table.polls, scored.history.polls, strict=True)
    wanted = question and loose(identity(question))
    found = [pair for pair in pairs if wanted in (None, loose(pair[0].question))]
    if not found:
        example = quoted(scored.table.polls[0].question)
        raise Refusal(f"No question is {quoted(question or '')}. Give it in full, like {example}.")
    if question is None and len(found) > 1:
        chart, key = surprise_chart([result for _, result in found]), ""
    else:
        poll, result = found[0]
        shown = PollResult.of(result)
        chart = result_chart(poll.options, shown.actual, shown.expected, shown.answer)
        key = "".join(f"\n{a}: {option}" for a, option in zip(LETTERS, poll.options, strict=False))
    save(path, chart.data, force)
    click.echo(printable(f"Drew actual against expected shares in {path}{key}"), err=True)

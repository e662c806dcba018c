"""A first reading of a sheet: by its header's names, and failing those by what its cells hold.

Whatever comes from the cells is put to the moderator, so it need only be right most of the time.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from random import Random
from statistics import fmean, median

from bot.domain.parsing.yes_no import yes_or_no
from bot.files.decks.cells import cell, listed, options_in, without_labels
from bot.files.decks.keys import NUMBERS, fits
from bot.files.decks.names import are_wrong_answers, is_aside, named_columns, named_header
from bot.files.decks.reading import Columns, Reading, Role
from bot.files.decks.sheet import Row, Sheet

_SAMPLE = 60
_MOST_COLUMNS = 30
_ASKS = re.compile(r"[?？؟]")
_NOT_FOR_MEMBERS = re.compile(
    r"https?://\S+|\S+\.(?:png|jpe?g|gif)|easy|medium|hard|multiple|boolean|mcq", re.IGNORECASE
)


def guess(sheet: Sheet) -> Reading:
    header = named_header(sheet.rows)
    if header is None and len(sheet.rows) > 1 and _starts_with_header(sheet):
        header = 0
    return Reading(header=header, columns=guess_columns(sheet, header))


def guess_columns(sheet: Sheet, header: int | None) -> Columns:
    names = sheet.names(header)
    columns = _Cells(sheet.rows[0 if header is None else header + 1 :], names).roles()
    if columns.get(Role.OPTIONS) == [len(names) - 1]:  # A list that was saved without its quotes.
        widths = Counter(map(len, sheet.rows))
        if 2 * widths[len(names)] < widths.total():
            columns[Role.OPTIONS] = list(range(len(names) - 1, max(widths)))[:10]
    return columns


def _starts_with_header(sheet: Sheet) -> bool:
    """Whether the first row is unlike the rest, as a header in any language is."""
    first, rest = sheet.rows[0], _Cells(sheet.rows[1:], [])
    columns = rest.roles()
    if any(map(_ASKS.search, first)) or not (places := columns.get(Role.QUESTION)):
        return False
    if len(cell(first, places[0])) > rest.length(places[0]) * 0.75:
        return False
    options, answer = columns.get(Role.OPTIONS, []), columns.get(Role.ANSWER)
    if answer and options and rest.fit(answer[0], options)[0]:
        return not fits(cell(first, answer[0]), without_labels(options_in(first, options)))
    asking = rest.share(places[0], _ASKS.search) > 0.5
    return bool(_siblings(first)) or (asking and len(cell(first, places[0]).split()) < 3)


def _siblings(names: Sequence[str]) -> list[int]:
    """The longest run of names such as "Antwort 1", "Antwort 2"."""
    stems = [re.fullmatch(r"(\D{2,}?)[\W_]*[1-9A-Ea-e]", name) for name in names[:_MOST_COLUMNS]]
    runs = groupby(range(len(stems)), lambda at: (stem := stems[at]) and stem[1])
    longest = max((list(run) for stem, run in runs if stem), key=len, default=[])
    return longest if len(longest) > 1 else []


class _Cells:
    """A sample of the rows, and what its columns look like."""

    def __init__(self, rows: Sequence[Row], names: Row) -> None:
        size = min(len(rows), _SAMPLE)
        self.rows = [rows[at] for at in sorted(Random(0).sample(range(len(rows)), size))]
        self.names, self.columns = names, named_columns(names)
        width = min(_MOST_COLUMNS, max(map(len, self.rows), default=0))
        filled = (list(filter(None, (cell(row, at) for row in self.rows))) for at in range(width))
        self.filled = {at: cells for at, cells in enumerate(filled) if cells}

    def roles(self) -> Columns:
        columns, is_named = self.columns, Role.QUESTION in self.columns
        if not is_named and self._free():
            columns[Role.QUESTION] = [self._question(self._free())]
        answer, options = columns.get(Role.ANSWER, []), columns.get(Role.OPTIONS, [])
        usual = [at for at in self._free() if 2 * len(self.filled[at]) > len(self.rows)]
        if not answer or not options:
            columns |= self._keyed(answer or usual)
        elif not are_wrong_answers([cell(self.names, at) for at in options]):
            columns |= self._keyed(answer) or self._keyed(usual)
        if Role.OPTIONS not in columns and (judges := [*filter(self._judges, self._free())]):
            columns.setdefault(Role.ANSWER, judges[:1])
        if not is_named:
            self._name_the_rest()
        return columns

    def _free(self, *, after_question: bool = False) -> list[int]:
        """What stands before the question is its number or topic, and never an option."""
        taken = {at for places in self.columns.values() for at in places}
        first = self.columns.get(Role.QUESTION, [0])[0] if after_question else 0
        left = (at for at in self.filled if at >= first and at not in taken)
        wanted = (at for at in left if not is_aside(cell(self.names, at)))
        return [at for at in wanted if self.share(at, _NOT_FOR_MEMBERS.fullmatch) < 0.8]

    def _question(self, free: list[int]) -> int:
        asking = max(free, key=lambda at: len(list(filter(_ASKS.search, self.filled[at]))))
        if self.share(asking, _ASKS.search) >= 0.3:
            return asking
        sizes = {at: sum(map(len, set(self.filled[at]))) for at in free}
        return next(at for at in free if sizes[at] >= 0.4 * max(sizes.values()))

    def _keyed(self, answers: list[int]) -> Columns:
        """The answer and options that fit each other best, if any do."""
        siblings = [at for at in _siblings(self.names) if at in self._free()]
        known = self.columns.get(Role.OPTIONS) or siblings
        after, scored = self._free(after_question=True), []
        for answer in answers:
            if answer in known or self._counts_rows(answer):
                continue
            rest = [at for at in after if at != answer]
            # The wider run is for an option that is the same every time, or much the longest.
            runs = [known] if known else [self._run(rest), self._neighbours(rest)]
            for wider, options in enumerate(runs):
                share, in_words = self.fit(answer, options)
                # A column of small numbers, such as a level, fits any options.
                if share and (in_words or not wider):
                    merit = round(share, 1), in_words, -wider, len(options)
                    scored.append((merit, answer, options))
        if not scored:
            return {}
        _, answer, options = max(scored)
        return {Role.ANSWER: [answer], Role.OPTIONS: options}

    def _name_the_rest(self) -> None:
        """Only where the header is missing or foreign, since a known one may have idle columns."""
        columns, after = self.columns, self._free(after_question=True)
        if Role.OPTIONS not in columns and Role.ANSWER not in columns:
            siblings = [at for at in _siblings(self.names) if at in after]
            if options := siblings or ([] if self.names else self._run(after)):
                columns[Role.OPTIONS] = options
                after = [at for at in after if siblings and at == options[0] - 1]
            if after:
                columns[Role.ANSWER] = [max(after, key=self.variety)]
        for at in self._free():
            if self.length(at) > 30 and self.variety(at) > 0.6:
                columns.setdefault(Role.EXPLANATION, [at])
            elif self.variety(at) <= 0.7 and self.length(at) > 2 and not self._judges(at):
                columns.setdefault(Role.TOPIC, [at])

    def fit(self, answer: int, options: list[int]) -> tuple[float, bool]:
        """The share of rows whose answer is an option, if most are, and whether not by number."""
        rows = [row for row in self.rows if cell(row, answer)]
        found = [fits(cell(row, answer), without_labels(options_in(row, options))) for row in rows]
        if not rows or (share := fmean(map(bool, found))) < 0.6:
            return 0, False
        return share, fmean(bool(keys.keys() - NUMBERS) for keys in found) > 0.9 * share

    def _neighbours(self, places: list[int]) -> list[int]:
        order = list(self.filled)
        runs = groupby(enumerate(places), lambda pair: order.index(pair[1]) - pair[0])
        return max(([at for _, at in pairs] for _, pairs in runs), key=len, default=[])[:12]

    def _run(self, places: list[int]) -> list[int]:
        """The neighbouring columns that look most like options, or the one that lists them."""
        run = self._neighbours(places)
        for end in (-1, 0):
            while len(run) > 1 and self._is_odd(run[end], [at for at in run if at != run[end]]):
                run.pop(end)
        lists = [at for at in places if self.share(at, lambda text: len(listed(text)) > 1) > 0.8]
        if lists and (len(run) < 3 or self.share(lists[0], re.compile(r"\[|.*\|").match) > 0.8):
            return lists[:1]
        return run[:10] if len(run) > 1 else []

    def _is_odd(self, at: int, others: list[int]) -> bool:
        long = self.length(at) > max(30, 2.5 * median(map(self.length, others)))
        return long or self.variety(at) < 0.5 * median(map(self.variety, others))

    def _counts_rows(self, at: int) -> bool:
        numbers = [int(text) for text in self.filled.get(at, ()) if re.fullmatch(r"\d{1,9}", text)]
        return at == 0 and len(numbers) > 1 and numbers == sorted(set(numbers))

    def _judges(self, at: int) -> bool:
        return self.share(at, yes_or_no) > 0.8

    def share(self, at: int, test: Callable[[str], object]) -> float:
        return fmean(map(bool, map(test, self.filled[at])))

    def length(self, at: int) -> float:
        return fmean(map(len, self.filled[at]))

    def variety(self, at: int) -> float:
        return len(set(self.filled[at])) / len(self.filled[at])

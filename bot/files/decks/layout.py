"""A reading applied to a sheet: each row as a question, or the reason that it cannot be one."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from random import Random
from zoneinfo import ZoneInfo

from bot.domain.decks import DeckEntry
from bot.domain.errors import Refusal
from bot.domain.limits import LETTERS, MAX_TOPIC_LENGTH
from bot.domain.parsing.fields import clean_explanation, clean_question, clean_topic
from bot.domain.parsing.options import check_options
from bot.domain.parsing.text import shorten
from bot.domain.parsing.times import parse_moment
from bot.domain.parsing.yes_no import default_options, is_yes_no, yes_or_no
from bot.domain.questions import Kind, check_duration
from bot.files.decks.cells import cell, literal, options_in, starred, without_labels
from bot.files.decks.keys import POSITION, fits, keyed
from bot.files.decks.names import is_a_list, label
from bot.files.decks.open_questions import takes_yes_or_no
from bot.files.decks.reading import Key, Reading, Role
from bot.files.decks.sheet import Row, Sheet
from bot.wording import language_for, tr

_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|ERROR)!)")
_EVIDENCE = 2_000  # Rows enough to tell how a bank is written.
_OPEN = tr("This question has no options, and Yes / No does not seem to fit.")
_STRAY_COMMA = tr("It has too many cells. Put quotation marks around any with a comma.")


class MaybeOpen(Refusal):
    """Only its wording is against it, so the moderator may still ask it as Yes / No."""


class Layout:
    def __init__(self, sheet: Sheet, reading: Reading, zone: ZoneInfo) -> None:
        self.sheet, self.reading, self._zone = sheet, reading, zone
        self._language = language_for(reading.locale)
        self.yes_no = list(default_options(self._language))
        self.names = names = sheet.names(reading.header)
        self.places = {role: places[0] for role, places in reading.columns.items() if places}
        self.used = [at for places in reading.columns.values() for at in places]
        self.options = sorted(
            reading.columns.get(Role.OPTIONS, ()), key=lambda at: (label(cell(names, at)), at)
        )
        self._lists = [at for at in self.options if is_a_list(cell(names, at))]
        self._singles = [at for at in self.options if at not in self._lists]
        headings = (cell(names, at).casefold() for at in self._singles)
        self._headings = dict(zip(headings, LETTERS, strict=False))
        below = range(reading.start, len(sheet.rows))
        self.body = [at for at in below if self._is_question(sheet.rows[at])]
        self.evidence: list[Row] = []
        for at in sorted(Random(0).sample(self.body, min(len(self.body), _EVIDENCE))):
            with suppress(Refusal):
                self.evidence.append(self.row(at))
        # Without options, answers that are all "Fact" or "Myth" show what they would be.
        answers = sorted({self.text(row, Role.ANSWER) for row in self.evidence}, reverse=True)
        given = sorted({text.casefold(): text for text in answers}.values())
        are_words = all(len(text) > 1 and text.isalpha() and not yes_or_no(text) for text in given)
        self._pair = given * (are_words and len(given) == 2 < len(self.evidence) - 1)
        widths = sorted(map(len, self.evidence))
        usual = widths[2 * len(widths) // 3] if len(widths) > 2 else 0
        self._width = max([len(names), usual, *(at + 1 for at in self.used)])
        # One row cannot tell a label from an initial. Most rows can.
        sample = filter(None, map(self._written, self.evidence[:200]))
        labelled = [without_labels(each) != each for each in sample if not is_yes_no(each)]
        self._has_labels = sum(labelled) > max(1, 0.8 * len(labelled))
        self._is_wary = self._may_be_open()

    def row(self, at: int) -> Row:
        """The cells as their spreadsheet shows them, apart from a deadline."""
        if not self.sheet.formats:
            return self.sheet.rows[at]
        places = [place for place in self.used if place != self.places.get(Role.DEADLINE)]
        return self.sheet.as_shown(at, places, self.reading.locale)

    def text(self, row: Row, role: Role) -> str:
        return cell(row, self.places[role]) if role in self.places else ""

    def topic(self, row: Row) -> str:
        text = self.text(row, Role.TOPIC)
        text = next(iter(literal(text) or [text]))
        try:
            return clean_topic(shorten(text.casefold(), MAX_TOPIC_LENGTH))
        except Refusal:
            return ""

    def choices(self, row: Row, key: Key = Key.TEXT) -> tuple[list[str], str]:
        """The options by position, and the answer as it is written."""
        options, answer = self._written(row), self.text(row, Role.ANSWER)
        if key is Key.MARKED and not answer:
            options, answer = starred(options)
        may_be_initials = 0 < len(options) < 4 and options[0].startswith("A. ")
        if self._has_labels or not may_be_initials or is_yes_no(without_labels(options)):
            options = without_labels(options)
        if not self.names and len(options) > 2 and len(row) <= self.places.get(Role.ANSWER, 0):
            answer = options.pop()  # With no header to keep to, a short row ends early.
        if answer not in options and (items := literal(answer)) is not None:
            answer = ", ".join(items)
        if answer.casefold() in self._headings and len(answer) > 2 and answer not in options:
            answer = f"option {self._headings[answer.casefold()]}"
        return options, "" if key is Key.NONE else answer

    def entry(self, row: Row, key: Key) -> DeckEntry:
        options, answer = self.choices(row, key)
        self._check_cells(row, options)
        text = self.text(row, Role.QUESTION)
        text = clean_question(text, lines="\n" in text)
        if not options:
            self._check_yes_no(text, answer, wary=self._is_wary or key is Key.APART)
            options, key = self.yes_no, Key.TEXT
        options, truth = keyed(options, answer, key)
        explanation, deadline = (self.text(row, role) for role in (Role.EXPLANATION, Role.DEADLINE))
        return DeckEntry(
            text,
            check_options(options),
            options.index(truth) if truth else None,
            explanation and clean_explanation(explanation, lines="\n" in explanation),
            self.topic(row),
            self._deadline(deadline) if deadline and not truth else None,
        )

    def _is_question(self, row: Row) -> bool:
        """Whether it is more than a repeated header, or a template's hints or numbered blank."""
        place = self.places.get(Role.QUESTION, 0)
        if place < len(row) and row[place]:
            return row != self.names and not row[place].startswith("Text of the question")
        return any(cell(row, at) for at in self.options) or bool(self.text(row, Role.ANSWER))

    def _written(self, row: Row) -> list[str]:
        if not self.options:
            return list(self._pair)
        return options_in(row, self._singles) or options_in(row, self._lists)

    def _check_cells(self, row: Row, options: list[str]) -> None:
        if len(row) > self._width:  # Every cell after a stray comma is in the wrong column.
            raise Refusal(_STRAY_COMMA)
        if (at := self.places.get(Role.ANSWER)) is not None and at + 1 not in self.options:
            whole = f"{cell(row, at)} {cell(row, at + 1)}"  # An answer of 1,000 without its quotes.
            if re.fullmatch(r"\d{1,3} \d{3}", whole) and (
                whole[-3] == "0" or fits(whole.replace(" ", ""), options)
            ):
                raise Refusal(_STRAY_COMMA)
        for at in self.used:
            if at < len(row) and _SPREADSHEET_ERROR.fullmatch(row[at]):
                raise Refusal(tr("It holds the spreadsheet error {error}.", error=row[at]))

    def _may_be_open(self) -> bool:
        """Whether, in this file, having no options says little about a question."""
        is_made_up = self.sheet.lines[0] == 0  # The header of a text or of JSON.
        if (is_made_up and self.options) or not (self.names or Role.ANSWER in self.places):
            return True
        rows = self.evidence
        bare = [
            (self.text(row, Role.QUESTION)[:500], self.text(row, Role.ANSWER))
            for row in rows
            if not any(cell(row, at) for at in self.options)
        ]
        unanswered = sum(not self.text(row, Role.ANSWER) for row in rows)
        if 0 < 2 * len(bare) < len(rows) and unanswered == len(bare) == sum(not a for _, a in bare):
            return True  # In a quiz, a row with neither options nor an answer may be a heading.
        looks_open = (
            not yes_or_no(answer) if answer else takes_yes_or_no(text, answered=False) is False
            for text, answer in bare
        )
        return 4 * sum(looks_open) > len(bare)

    def _check_yes_no(self, text: str, answer: str, *, wary: bool) -> None:
        """With `wary`, the question or its answer must show that it takes yes or no."""
        fitting = takes_yes_or_no(text, answered=bool(answer))
        lettered = POSITION.fullmatch(answer) and answer[-1] in "ABab)" and fitting
        if answer and not (yes_or_no(answer) or lettered):
            raise Refusal(_OPEN)
        in_words = answer.isalpha() and (len(answer) > 1 or text.endswith("."))
        if fitting is False or (wary and not fitting and not in_words):
            if answer and not in_words:
                raise Refusal(_OPEN)
            if not self.reading.all_yes_no:
                raise MaybeOpen(_OPEN)

    def _deadline(self, text: str) -> datetime:
        now = datetime.fromtimestamp(self.reading.uploaded_at, UTC)
        # A workbook writes a bare date with this time, and a date means the end of its day.
        text = text.removesuffix(" 00:00:00")
        closes_at = parse_moment(text, now=now, zone=self._zone, language=self._language).at
        check_duration(closes_at - now, Kind.FORECAST)
        return closes_at

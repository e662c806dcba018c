"""Banks that are not tables, laid out as one: JSON, and text with an option a line."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from bot.domain.errors import Refusal
from bot.domain.limits import LETTERS, MAX_BANK_ROWS
from bot.files.decks.names import named_header, role_of
from bot.files.decks.reading import Role
from bot.files.problems import placed
from bot.wording import tr

Rows = list[tuple[int, list[str]]]

_MOST_FIELDS = 50
_DEEPEST = 4
_OPTION_TEXT = re.compile(r".*(?:text|answer|option|choice|value|content|title)", re.IGNORECASE)
_MARKED_TRUE = re.compile(r"(?:is_?)?(?:correct|right|true)\w*", re.IGNORECASE)
_OPTION_LINE = re.compile(r"\(?([A-J])(?:[.):]\s*|\s+)(\S.*)", re.IGNORECASE)
_ANSWER_LINE = re.compile(  # A lone letter is an answer after a word in any language.
    r"(?:(?:(?:the )?(?:correct )?ans(?:wer)?|correct)(?:\s*:| is:? )|\^)\s*(.+)"
    r"|[^\W\d]+(?: \w+)?\s*[-:：=]\s*\(?([A-J])[.)]?",
    re.IGNORECASE,
)
_QUESTION_MARK = re.compile(r"^(?:#+ )?(?:#Q|Q?\d+[.):]|Q(?:uestion)? ?\d*:)\s+|^Question \d+\W?$")
# A bullet before an option, or bold on any other line. On an option it may mark the true one.
_MARKDOWN = re.compile(r"^\s*[-•] (?=\(?[A-Ja-j][.)])|^\*\*(?![A-Ja-j][.)])(.+?)\*\*")
_IN_A_KEY = re.compile(r"\b(\d+)\W{0,3}([A-J])\b", re.IGNORECASE)


def json_rows(text: str, filename: str) -> Rows:
    """A header and a row for each question, numbered from 1. Empty if the text is not JSON."""
    text = text.strip().removeprefix("```json").strip("`").strip()  # As copied from a chat.
    if not re.match(r'(?:\{\s*"|\[\s*[\[{"\]])', text):
        return []
    decoder, values = json.JSONDecoder(strict=False, parse_float=str), []
    try:
        values = [decoder.decode(text)]
    except (ValueError, RecursionError) as error:
        with suppress(ValueError, RecursionError):
            values = [[decoder.decode(line) for line in text.split("\n") if line.strip()]]
        if not values:
            problem = tr("this is not valid JSON.")
            raise Refusal(placed(filename, getattr(error, "lineno", 1), problem)) from None
    names: dict[str, None] = {}
    records = []
    for item, topic in _items(values[0], "", _DEEPEST):
        record = dict(_fields(item if isinstance(item, dict | list) else {"question": item}))
        records.append(record | {"group": topic})
        if len(names) < _MOST_FIELDS:
            names |= dict.fromkeys(list(records[-1])[:_MOST_FIELDS])
        if len(records) > MAX_BANK_ROWS:
            break
    if len({record["group"] for record in records}) < 2:
        names.pop("group", None)
    rows = [(n, [record.get(name, "") for name in names]) for n, record in enumerate(records, 1)]
    return rows if "0" in names else [(0, list(names)), *rows]


def _items(value: Any, topic: str, depth: int) -> Iterator[tuple[Any, str]]:
    """The questions, however they are wrapped, each with the name of the group that it is in."""
    if not depth or not isinstance(value, dict | list):
        return
    named = value.items() if isinstance(value, dict) else ((topic, item) for item in value)
    for name, item in named:
        if isinstance(item, dict) and isinstance(group := item.get("questions"), list):
            titles = (item.get(key) for key in ("category", "topic", "title", "name"))
            yield from _items(group, str(next(filter(None, titles), name)), depth - 1)
        elif isinstance(value, list):
            if isinstance(item, dict) or depth == _DEEPEST or "question" in topic:
                yield item, topic
        elif isinstance(item, dict) and Role.QUESTION in map(role_of, item.keys() - {"questions"}):
            yield item, topic
        else:
            yield from _items(item, name, depth - 1)


def _fields(record: Any, prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in record.items() if isinstance(record, dict) else enumerate(record):
        name = f"{prefix} {key}".strip()
        if isinstance(value, dict) and not prefix:
            yield from _fields(value, name)
        elif isinstance(value, list):
            texts = [_option(item) for item in value]
            yield name, json.dumps(texts, ensure_ascii=False) if texts else ""
            if marked := [n for n, item in enumerate(value[: len(LETTERS)]) if _is_true(item)]:
                yield "correct", ", ".join(f"option {LETTERS[n]}" for n in marked)
        else:
            yield name, _option(value)


def _option(value: Any) -> str:
    if isinstance(value, dict):
        texts = {key: text for key, text in value.items() if isinstance(text, str)}
        named = (text for key, text in texts.items() if _OPTION_TEXT.fullmatch(key))
        return next(named, max(texts.values(), key=len, default=""))
    return "" if value is None or isinstance(value, list) else str(value)


def _is_true(option: Any) -> bool:
    return isinstance(option, dict) and any(
        _MARKED_TRUE.fullmatch(key) and value in (True, "true") for key, value in option.items()
    )


def block_rows(lines: list[str]) -> Rows:
    """Questions with lettered options below them, as in Moodle's Aiken format. Else empty."""
    opening = "".join(line.lstrip(" \t(*•-")[:2].upper().ljust(2) for line in lines[:40])
    if lines and named_header([re.split(r"[\t,;|]", lines[0])]) is not None:
        return []
    if not re.match(r"(?:..)+?A([.): ])B\1", opening, re.DOTALL):
        return []
    lines = [_MARKDOWN.sub(r"\1", line) if _MARKDOWN.match(line) else line for line in lines]
    rows = _with_its_key(_blocks(lines), lines)
    if 2 * sum(len(cells) > 4 for _, cells in rows) <= len(rows):
        return []
    letters = LETTERS[: max(len(cells) for _, cells in rows) - 3]
    return [(0, ["question", "answer", "explanation", *letters]), *rows]


def _with_its_key(rows: Rows, lines: list[str]) -> Rows:
    """A paper may end in "1. B, 2. D", with a letter for each of its questions."""
    asked = [(line, cells) for line, cells in rows if cells[3:]]
    end = next((line for line, _ in rows if asked and line > asked[-1][0]), len(lines) + 1)
    key = _IN_A_KEY.findall("".join(lines[end - 1 :]))
    if [number for number, _ in key] != [str(n + 1) for n in range(len(asked))]:
        return rows
    for (_, cells), (_, letter) in zip(asked, key, strict=True):
        cells[1] = cells[1] or letter
    return [row for row in rows if row[0] < end]


def _blocks(lines: list[str]) -> Rows:
    """Each question, its answer and explanation, and then its options."""
    rows: Rows = []
    row: list[str] = []
    trails = False  # The row began right below another, so it may be a remark on that one.
    for number, line in enumerate(map(str.rstrip, lines), 1):
        option = _OPTION_LINE.fullmatch(line.lstrip(" \t*"))
        if row and option and LETTERS.index(option[1].upper()) == len(row) - 3:
            row.append("*" * line.lstrip().startswith("*") + option[2])
        elif row[3:] and not row[1] and (answer := _ANSWER_LINE.fullmatch(line.lstrip())):
            row[1] = answer[1] or answer[2]
        elif row[3:] and role_of(line.partition(":")[0]) is Role.EXPLANATION:
            row[2] = line.partition(":")[2]
        elif len(row) == 3 and not _QUESTION_MARK.match(line):
            row[0] = f"{row[0]}\n{line}"[:10_000]
            row = [] if trails and not line else row
        elif line:
            trails = bool(row and lines[number - 2].strip())
            rows.append((number, row := [_QUESTION_MARK.sub("", line), "", ""]))
    return rows

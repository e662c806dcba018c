"""What a header's names say. Where they say nothing, `guess` looks at the cells."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache
from statistics import mode

from bot.files.decks.reading import Columns, Role
from bot.files.header import name_key

HEADER_ROWS = 128

_HINT = re.compile(r"\s[-–]\s.*|(?<=\S)\s*[(\n].*", re.DOTALL)  # "Answer 3 (optional)"
_OPTION = "(?:option|opt|choice|answer|ans|alternative|response)"
_LABELLED = re.compile(rf"(?:{_OPTION}s?){{0,2}}#?([a-j]|\d\d?)(?:text|value)?|option|choice")
_LIST = "(?:answer|all)?(?:options|choices)(?:text)?|possibleanswers|alternatives"
_WRONG = re.compile(r"(?:in?correct|wrong|distract|false(?=.)|fake|decoy|bad(?=ans))(?!.*feed).*")
# Best first. A column takes the first that fits it, and a role takes its best column.
_NAMES = [
    (Role.QUESTION, "questions?|questiontext"),
    (Role.QUESTION, "prompt|statement|claim"),
    (Role.OPTIONS, _LIST),
    (Role.ANSWER, f"(?:correct|right|true){_OPTION}?s?|answer(?:key)?|truth|solution|key|ans"),
    (Role.ANSWER, f"(?:is)?(?:correct|right|true|answer){_OPTION}?(?:text|letter|label|value)?"),
    (Role.ANSWER, f"(?:correct|right|answer){_OPTION}?(?:index|idx|id|no|num|number|key|#)"),
    (Role.ANSWER, "t/f|true(?:/|or)?false|y/n|yes(?:/|or)?no"),
    (Role.EXPLANATION, "explanations?|why|reason|rationale|feedback"),
    (Role.EXPLANATION, ".*explanation(?:text)?|explain|justification"),
    (Role.TOPIC, "topics?|category|subject|theme|tag"),
    (Role.TOPIC, "(?:topic|category|subject)(?:name|title)|categories|tags|genre|chapter|group"),
    (Role.DEADLINE, "deadline|(?:close|closing|due|resolve|resolution)s?(?:at|on|by|date|time)?"),
    (Role.QUESTION, "(?:quiz|trivia)?question(?:title|stem|body|content)?|q|mcq|stem|forecast"),
    (Role.OPTIONS, "answers"),
]
_PATTERNS = [(role, re.compile(pattern)) for role, pattern in _NAMES]
_OFTEN_MISSPELT = ("question", "options", "answer", "correctanswer", "explanation", "category")
_ASIDE = re.compile(
    r"notes?|comments?|authors?|source|difficulty.*|level|points|date|image.*|time.*"
    r"|(?:question)?(?:id|no|number|#|type)"
)
_FLAG = re.compile(r"(?:is)?correct[a-j\d]?|.*[a-j\d](?:is)?correct")
_FROM_1 = re.compile(r"correct answer\(s\)|time limit \(sec|time in seconds", re.IGNORECASE)


def named_header(rows: Sequence[Sequence[str]]) -> int | None:
    """The first row that names the columns in words that are known."""
    lone = None
    for at, row in enumerate(rows[:HEADER_ROWS]):
        roles = set(filter(None, map(role_of, row)))
        if any(cell.endswith("?") for cell in row) and (at or Role.QUESTION not in roles):
            continue
        if len(roles) > 1 and (not at or Role.QUESTION in roles):
            return at
        if Role.QUESTION in roles and (lone is None or len(rows[lone]) == 1 < len(row)):
            lone = at  # A word such as "Questions" may be only a title.
    return lone


def named_columns(names: Sequence[str]) -> Columns:
    ranked = sorted((found, at) for at, name in enumerate(names) if (found := _rank(name)))
    columns: Columns = {}
    for (_, role), at in ranked:
        columns.setdefault(role, [at])
    keys = list(map(_key, names))
    stems = {at: m[0][: m.start(1)] for at, m in enumerate(map(_LABELLED.fullmatch, keys)) if m}
    usual = mode(stems.values()) if stems else None
    singles = [at for at, stem in stems.items() if stem == usual]
    wrong = [at for at, key in enumerate(keys) if _WRONG.fullmatch(key)]
    if len(singles) > 1:
        listed = [at for at in columns.get(Role.OPTIONS, ()) if is_a_list(names[at])]
        columns[Role.OPTIONS] = listed + singles
    elif wrong and (singles or Role.OPTIONS not in columns):
        columns[Role.OPTIONS] = wrong
    elif singles and keys[singles[0]] == "a":
        columns.setdefault(Role.ANSWER, singles)  # Beside "q".
    elif singles:
        columns.setdefault(Role.OPTIONS, singles)
    return columns


def role_of(name: str) -> Role | None:
    return found[1] if (found := _rank(name)) else None


def names_answers(name: str) -> bool:
    """Whether a sheet or its column is so named as to hold true answers."""
    return role_of(name) is Role.ANSWER or _key(name) == "answers"


def is_aside(name: str) -> bool:
    """Whether the column is known to hold nothing that a deck needs."""
    return bool(_ASIDE.fullmatch(_key(name)))


def is_a_flag(name: str) -> bool:
    """Whether the column may say if one option is true, as "Correct 2" does."""
    return bool(_FLAG.fullmatch(_key(name)))


def label(name: str) -> str:
    """The letter or number of an option's column, in a form that sorts."""
    match = _LABELLED.fullmatch(_key(name))
    return match[1].zfill(2) if match and match[1] else ""


def is_a_list(name: str) -> bool:
    """Whether the column holds all of a question's options."""
    return bool(re.fullmatch(_LIST, _key(name)))


def are_wrong_answers(names: Sequence[str]) -> bool:
    """Whether the true answer is missing from the columns of these names."""
    wrong = all(_WRONG.fullmatch(_key(name)) for name in names)
    return bool(names) and (wrong or min(map(label, names)) == "02")


def counts_from_1(names: Sequence[str]) -> bool:
    """Whether this is the template of Kahoot, Blooket or Quizizz."""
    return any(map(_FROM_1.match, names))


def without_hint(name: str) -> str:
    return _HINT.sub("", name[:200].strip())


def _key(name: str) -> str:
    return name_key(without_hint(name)).replace(".", "")


@lru_cache(maxsize=1_024)
def _rank(name: str) -> tuple[int, Role] | None:
    key = _key(name)
    if len(key) > 30 or _WRONG.fullmatch(key):
        return None
    if _LABELLED.fullmatch(key):
        return (3 * len(_NAMES), Role.OPTIONS) if len(key) > 2 else None
    spellings = [key]
    if not re.match(r"question.|sub|.*\d", key):  # "Question no" is no slip.
        spellings += get_close_matches(key, _OFTEN_MISSPELT, n=1, cutoff=0.82)
    for slips, spelling in enumerate(spellings):
        for rank, (role, pattern) in enumerate(_PATTERNS):
            if pattern.fullmatch(spelling):
                return rank + slips * len(_NAMES), role
    return None

"""The columns of a survey, and what each is for, by its heading and its cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bot.domain.errors import Refusal
from bot.domain.parsing.text import quoted
from bot.files.answers.choices import distinct_options
from bot.files.answers.confidence import holds_confidence_words
from bot.files.answers.predictions import predicted_option
from bot.files.column import Column
from bot.files.roles import Naming, unknown_name, words

SHARE = "share"  # the role of a prediction, until it is known whose share it is

# What Google Forms, Microsoft Forms and Qualtrics add to the questions.
_ASIDE = re.compile(
    r"^Timestamp$|^(?:Points|Feedback) - |\[(?:Score|Feedback)\]$"
    r"|_(?:First Click|Last Click|Page Submit|Click Count|TEXT|DO(?:_\d+)?)$"
)
_GRID_ROW = re.compile(r"(?:\[(.+)\]| - (.+))$")
_COUNT = re.compile(r"^(?!.*(?:%|percent)).*\b(?:how many|number of|out of \d+)\b")
_OUT_OF = re.compile(r"\b(?:of|among) (?:the |these |your |our )?(?:other )?([1-9]\d{0,5})\b")
_REMARK = re.compile(r"^why$|\b(?:why (?:did|do) you|explain|comments?|reason\w*|optional)\b")
_CONFIDENCE = re.compile(r"\b(?:conf|confiden\w+|certainty|how (?:sure|certain))\b")
_HOW_SURE = re.compile(r"\bhow (?:sure|certain|confident)\b|\bconfidence$")
_OWN_CHANCE = re.compile(
    r"^(?!.*(?:(?:%|percent\w*) of|another) (?!chance)).*\b(?:prob|chance|likel)"
)
_SHARE = re.compile(
    r"%|\b(?:others?|people|participants|respondents|meta\w*|pred\w*|agree\w*|share|percent\w*"
    r"|proportion|fraction|estimate|another|(?:will|would) (?:say|answer|choose|pick|vote))\b"
)
_WINNER = re.compile(
    r"\bwinner$|\bmajority\b|\bmost (?:people|others?|of|participants|respondents|votes)\b"
    r"|\bmost (?:popular|common) (?:answer|choice|option)\b"
)
_TRUTH = re.compile(r"^(?:\w+ ){0,2}(?:truth|actual|correct|outcome)(?: \w+){0,2}$")
_ROLE_WORDS = re.compile(
    r"\b(?:vote|answer|own|choice|response|others?|meta|pred|prediction|percent|agree|agreement"
    r"|conf|confidence|expected|winner|truth|actual|correct|outcome|yes|true)\b|%"
)


@dataclass(frozen=True)
class Field:
    column: Column
    caption: str
    """The wording that people saw. Qualtrics gives it under a short name."""
    role: str = ""
    named: bool = False
    """Whether the role was given, and not inferred."""
    guessed: bool = False
    """Whether only its numbers showed whose share it is."""

    @cached_property
    def heading(self) -> str:
        return words(" ".join(dict.fromkeys([self.column.name, self.caption])))

    @cached_property
    def stem(self) -> str:
        """What Q1_vote and Q1_others have in common."""
        return " ".join(_ROLE_WORDS.sub("", words(self.column.name)).split())

    @cached_property
    def row(self) -> str:
        """Its row in a grid of questions: the end of "True or false? [Bats are blind]"."""
        return words(match[0]) if (match := _GRID_ROW.search(self.caption)) else ""

    @property
    def counts_people(self) -> bool:
        return bool(_COUNT.search(self.heading)) and not self.column.percent_signs.any()

    @property
    def group_size(self) -> int:
        """The 20 in "How many of the 20 will say Yes?", or else 0. "Out of 20" goes first."""
        sizes = set(_OUT_OF.findall(self.heading.split(" out ")[-1]))
        return int(*sizes) if len(sizes) == 1 and self.counts_people else 0

    def matches(self, pattern: str) -> bool:
        form = re.compile(".*".join(map(re.escape, pattern.split("*"))), re.IGNORECASE)
        return any(map(form.fullmatch, (self.column.name, self.caption)))


def with_roles(fields: Sequence[Field], naming: Naming) -> list[Field]:
    """The fields that have a role. One that is given to some is inferred for no others."""
    given = _given_roles(fields, naming)
    found = []
    for place, each in enumerate(fields):
        if place in given:
            found.append(replace(each, role=given[place], named=True))
        elif (role := _likely_role(each)) and role not in naming:
            found.append(replace(each, role=role))
    return _with_true_winners([each for each in found if each.role != "ignore"])


def _given_roles(fields: Sequence[Field], naming: Naming) -> dict[int, str]:
    given: dict[int, str] = {}
    for role, patterns in naming.items():
        for pattern in filter(None, patterns):
            matching = [place for place, each in enumerate(fields) if each.matches(pattern)]
            if not matching:
                raise unknown_name([each.column for each in fields], pattern)
            for place in matching:
                if given.setdefault(place, role) != role:
                    name = quoted(fields[place].column.name)
                    raise Refusal(f"--column gives {name} two roles, {given[place]} and {role}.")
    return given


def _likely_role(each: Field) -> str:
    column, heading = each.column, each.heading
    if _ASIDE.search(column.name):
        return ""
    if _CONFIDENCE.search(heading) and (column.is_numeric or holds_confidence_words(column)):
        return "confidence"
    is_coded = all(re.fullmatch(r"\d(?:\.0)?|\D*", cell) for cell in column.distinct)
    if column.is_numeric and _SHARE.search(heading) and (each.group_size or not is_coded):
        return "" if _OWN_CHANCE.search(heading) else SHARE
    if column.is_numeric and predicted_option(column.name):
        return SHARE
    if _WINNER.search(heading):
        return "expected_winner"
    if _TRUTH.fullmatch(heading) and "?" not in each.caption:
        return "truth"
    if _HOW_SURE.search(heading):
        return ""  # in words of the survey's own
    is_free_text = 2 * len(distinct_options(column.distinct)) > (~column.missing).sum()
    return "" if _REMARK.search(heading) and (is_free_text or column.missing.all()) else "answer"


def _with_true_winners(fields: list[Field]) -> list[Field]:
    """An expected winner follows an answer and shares its options, and has no prediction itself.

    Otherwise it is a question such as "Do most people dream in colour?".
    """
    places = [n for n, each in enumerate(fields) if each.role not in ("confidence", "truth")]
    for before, place, after in zip([None, *places], places, [*places[1:], None], strict=False):
        each = fields[place]
        if each.role == "expected_winner" and not (each.named or each.heading.endswith("winner")):
            answer = None if before is None or fields[before].role != "answer" else fields[before]
            follows = answer and set(answer.column.distinct) & set(each.column.distinct) - {""}
            if not follows or (after is not None and fields[after].role == SHARE):
                fields[place] = replace(each, role="answer")
    return fields

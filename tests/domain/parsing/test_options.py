import random
from gettext import NullTranslations

import pytest

from bot.domain.errors import Refusal
from bot.domain.limits import LETTERS, MAX_OPTION_LENGTH
from bot.domain.parsing.fields import clean_question, clean_season_name, clean_topic
from bot.domain.parsing.lists import split_list
from bot.domain.parsing.options import (
    check_options,
    match_option,
    parse_options,
)
from bot.domain.parsing.yes_no import is_yes_no, yes_or_no
from bot.wording import Language

FAMILY = "👨\u200d👩\u200d👧"
PARTY = "<:party:123456789012345678>"


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (None, ("Yes", "No")),
        (" \n ", ("Yes", "No")),
        ("Yes, always; No, never; 1,000 or more", ("Yes, always", "No, never", "1,000 or more")),
        ("Red, Green, Blue", ("Red", "Green", "Blue")),
        ("1,000, 2,000", ("1,000", "2,000")),
        ("a; b | c, d", ("a; b", "c, d")),
        ("Red, green, or blue", ("Red", "green", "blue")),
        ("One, Two, Three or more", ("One", "Two", "Three or more")),
        ("Red or pink, Green or blue", ("Red or pink", "Green or blue")),
        ("Red; Green or blue", ("Red", "Green or blue")),
        ("Tea,Coffee,Water", ("Tea", "Coffee", "Water")),
        ("Tea, Coffee,Water, Milk", ("Tea", "Coffee", "Water", "Milk")),
        ("1,000; 2,000", ("1,000", "2,000")),
        ("Under 1,000,Over 1,00,000", ("Under 1,000", "Over 1,00,000")),
        ("1,2,10", ("1", "2", "10")),
        ("100,200,300", ("100", "200", "300")),
        ("(1,2), f(a, b),[3, 4]", ("(1,2)", "f(a, b)", "[3, 4]")),
        ('"Yes, always", "No, never"', ("Yes, always", "No, never")),
        ("“Yes, always”,Never, „So, so“", ("Yes, always", "Never", "So, so")),
        ("'Yes, it's so', 'No'", ("Yes, it's so", "No")),
        ('"ls | wc"; "ls > wc"', ("ls | wc", "ls > wc")),
        ('"1,5", "2,5"', ("1,5", "2,5")),
        ('"Jaws"; "Alien"', ('"Jaws"', '"Alien"')),
        ('5" nails, 6" nails', ('5" nails', '6" nails')),
        ("'80s, '90s, Kids'", ("'80s", "'90s", "Kids'")),
        ('"Oh, no"; "Hi"', ('"Oh, no"', '"Hi"')),
        ("Co; CO; C", ("Co", "CO", "C")),
        ("True; true", ("True", "true")),
        ("a | b\r\n\r\nc; d\n", ("a | b", "c; d")),
        ("Tea; Coffee;\n", ("Tea", "Coffee")),
        (f"👍; {FAMILY} Family; {PARTY} Party", ("👍", f"{FAMILY} Family", f"{PARTY} Party")),
        ("はい; Нет; نعم; čaj", ("はい", "Нет", "نعم", "čaj")),
        ("はい、いいえ", ("はい", "いいえ")),
        ("**Bold**; 2*3*4; snake_case_name", ("**Bold**", "2*3*4", "snake_case_name")),
        ("@here; <@&123456789012345678>", ("@here", "<@&123456789012345678>")),
        ("x²; x2", ("x²", "x2")),
    ],
)
def test_option_lists(text, options):
    assert parse_options(text) == options


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Tea; Coffee; tea", "“tea” is there twice"),
        ("čaj; c\u030caj", "twice"),
        ("Tea; T\u200bea", "twice"),
        ("<:a:1>; <:a:2>", "twice"),
        ("Tea", "only “Tea”"),
        ("red, green or blue", "“green or blue” is one option or two"),
        ("Red Green", "Red; Green; Blue"),
        ("ls | wc; ls > wc", "where each option ends"),
        ("ls > wc; ls | wc", "where each option ends"),
        ("a && b; b || a", "where each option ends"),
        ("1, 2,3, 4", "where each option ends"),
        ("1,000,2,000", "where each option ends"),
        (";;", "found 0"),
        ("; ".join("abcdefghijk"), "2 to 10 options, and I found 11"),
        ("x" * 150 + "; y", f"option .* 150 characters, and the limit is {MAX_OPTION_LENGTH}"),
    ],
)
def test_refused_option_lists(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_options(text)


def test_a_cell_splits_at_bars_before_semicolons():
    assert split_list("a|b; c|d", ask=False) == ["a", "b; c", "d"]
    assert split_list("0,5, 1,5", ask=False) == ["0,5", " 1,5"]


@pytest.mark.parametrize(
    ("locale", "yes"),
    [("de", "Ja"), ("es_419", "Sí"), ("pt_BR", "Sim"), ("zh_CN", "是"), ("nl", "Yes")],
)
def test_the_default_options_are_the_languages_yes_and_no(locale, yes):
    options = parse_options(None, Language(locale, NullTranslations()))
    assert options[0] == yes
    assert is_yes_no(options)
    assert list(map(yes_or_no, options)) == ["yes", "no"]
    assert match_option("no", options) == 1


def test_a_one_with_decimals_is_yes_but_a_thousand_is_not():
    assert [yes_or_no(cell) for cell in ("1.0", "0,00", "1,000")] == ["yes", "no", None]


def test_lines_can_be_kept():
    typed = "What prints?  \r\n\r\n\r\nif x:\r\n\ty\x00\n"
    assert clean_question(typed, lines=True) == "What prints?\n\nif x:\n    y"


def test_an_empty_option_in_a_ready_list_is_refused():
    with pytest.raises(Refusal, match="option is empty"):
        check_options(["Tea", "\u200d"])


def test_a_question_is_kept_whole_or_refused_with_its_limit():
    assert clean_question("q" * 400) == "q" * 400
    with pytest.raises(Refusal, match=r"question .* limit is 400"):
        clean_question("q" * 401)


def test_an_emoji_counts_as_two():
    assert clean_season_name("👍" * 30) == "👍" * 30
    with pytest.raises(Refusal, match=r"62 characters.* An emoji"):
        clean_season_name("👍" * 31)


def test_text_is_folded_and_loses_only_control_characters():
    typed = f" a\x00\x1b\u202e\ud800b\n\t c\u2028{FAMILY} ❤\ufe0f می\u200cروم "
    assert clean_question(typed) == f"ab c {FAMILY} ❤\ufe0f می\u200cروم"


def test_topics():
    assert clean_topic("  World   HISTORY ") == "world history"
    assert clean_topic(" ") == ""
    with pytest.raises(Refusal, match="topic"):
        clean_topic("x" * 41)


@pytest.mark.parametrize(
    ("text", "options", "index"),
    [
        (" PARIS ", ("Rome", "Paris"), 1),
        ("b", ("Rome", "Paris"), 1),
        ("B)", ("Rome", "Paris"), 1),
        ("C", ("C", "Go", "Rust"), 0),
        ("TRUE", ("Yes", "No"), 0),
        ("n", ("Yes", "No"), 1),
        ("y", ("No", "Yes"), 1),
        ("no", ("True", "False"), 1),
        ("CO", ("Co", "CO"), 1),
        ("Children's books", ("Toys", "Children’s books"), 1),
        ('"cafe" 1-2...', ("Tea", "“Café” 1–2…"), 1),
        ("ＮＯ", ("Yes", "No"), 1),
        ("yes", ("Nein", "Ja"), 1),
        ("HAYIR", ("Yes", "No"), 1),
        ("si", ("Sí", "No"), 0),
        (":party:", ("Work", PARTY), 1),
    ],
)
def test_matching(text, options, index):
    assert match_option(text, options) == index


@pytest.mark.parametrize("text", ["", "C", "AB", "1", "Par", "true"])
def test_nothing_is_guessed(text):
    with pytest.raises(Refusal, match="A to B"):
        match_option(text, ("Rome", "Paris"))


def test_text_that_fits_two_options_is_refused():
    with pytest.raises(Refusal, match="more than one"):
        match_option("Us", ("US", "us"))


def test_any_list_is_refused_or_stable_and_every_option_can_be_named():
    rng = random.Random(1)
    pieces = [*"abcXYZ12 ,;|\n\x00\u200d\u202eßé👍ن", ", ", PARTY]
    accepted = 0
    for _ in range(2_000):
        try:
            options = parse_options("".join(rng.choices(pieces, k=rng.randint(1, 25))))
        except Refusal:
            continue
        accepted += 1
        assert 2 <= len(options) <= len(LETTERS)
        assert parse_options("\n".join(options)) == options
        assert [match_option(text, options) for text in options] == [*range(len(options))]
    assert accepted > 500

import random
import re

import pytest

from bot.domain.errors import Refusal
from bot.domain.parsing.shares import (
    field_count,
    format_fields,
    parse_shares,
    whole_percents,
)
from bot.wording import language_for, percent

YES_NO = ("Yes", "No")
THREE = ("Red", "Green", "Blue")
FOUR = ("Paris", "Rome", "New York", "Oslo")
BLANK_FORM = "A (Paris): \nB (Rome): \nC (New York): \nD (Oslo): "
AWKWARD = ("10:30", "B: 40", "50%", "f(x): 3", ":) 5", "(", "<:party:123>", "نعم", "x" * 90, "A")


def percents(fields, options, **switches):
    return pytest.approx(
        [100 * share for share in parse_shares(fields, options, **switches).values]
    )


def random_shares(rng, count):
    weights = [rng.choice([0, 1, rng.random(), rng.random() ** 8]) for _ in range(count)]
    weights[rng.randrange(count)] += 0.1
    return [weight / sum(weights) for weight in weights]


def test_field_counts():
    assert [field_count(count) for count in (2, 3, 4, 10)] == [1, 3, 1, 1]


@pytest.mark.parametrize("forecast", [False, True])
@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("60", 60),
        ("60%", 60),
        ("60,5", 60.5),
        (" 60 % ", 60),
        ("70", 70),
        ("70%", 70),
        ("12,5%", 12.5),
        ("0.5%", 0.5),
        ("0,5 %", 0.5),
        ("95,5", 95.5),
        ("0", 0),
        ("1", 1),
        ("1.5", 1.5),
        ("100", 100),
        ("60 percent", 60),
        ("%60", 60),
        ("６０％", 60),
        ("٦٠", 60),
        ("50 50", 50),
        ("50/50", 50),
        ("70/30", 70),
        ("60,40", 60),
        ("60:40", 60),
        ("1:1", 50),
        ("60%, 40%", 60),
        ("0.6 0.4", 60),
        ("B: 30", 70),
        ("no 30%", 70),
    ],
)
def test_two_options(text, first, forecast):
    assert percents([text], YES_NO, forecast=forecast) == [first, 100 - first]


@pytest.mark.parametrize(
    ("text", "first"),
    [("1 in 200", 0.5), ("1/200", 0.5), ("1 in 1,000", 0.1), ("1/1.000", 0.1), ("3 out of 4", 75)],
)
def test_odds_are_read_only_in_a_forecast(text, first):
    assert percents([text], YES_NO, forecast=True) == [first, 100 - first]
    with pytest.raises(Refusal):
        parse_shares([text], YES_NO)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0.7", "70% or 0.7%"),
        ("0.6", "60% or 0.6%"),
        (".6", "60% or 0.6%"),
        (",6", "60% or 0.6%"),
        ("1.0", "100% or 1%"),
        ("30/70", "30% or 42.9%"),
        ("49/50", "49% or 98%"),
        ("3:1", "75% or 25%"),
        ("9 to 1 against", "90% or 10%"),
        ("40 to 60", "40% or 60%"),
        ("99:1", "99% or 1%"),
        ("150", "“150” is not a percentage"),
        ("nan", "“nan” is not a percentage"),
        ("inf", "not a percentage"),
        ("1e1", "not a percentage"),
        ("1_0", "not a percentage"),
        ("-5", "not a percentage"),
        ("40-60", "not a percentage"),
        ("about 60", "“about” is not a percentage"),
        ("60% no", "not a percentage"),
        ("9" * 4_000, "not a percentage"),
        ("1 in 0", "not a possible chance"),
        ("3/2", "not a possible chance"),
        (" ", "missing"),
    ],
)
def test_refused_forecasts(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_shares([text], YES_NO, forecast=True)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        (["50", "30%", " 20 "], [50, 30, 20]),
        (["0.5", "0,3", ".2"], [50, 30, 20]),
        (["60", "", ""], [60, 20, 20]),
        (["", "12,5", "50"], [37.5, 12.5, 50]),
        (["70", "30", ""], [70, 30, 0]),
        (["0.6", "0.35", ""], [60, 35, 5]),
        (["0.5%", "0.5%", ""], [0.5, 0.5, 99]),
        (["50 30 20", "", ""], [50, 30, 20]),
    ],
)
def test_three_fields(fields, expected):
    assert percents(fields, THREE) == expected


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (["", "", ""], "missing"),
        (["0.5", "0.3", ""], "50% or 0.5%"),
        (["1", "0", ""], "100% or 1%"),
        (["80", "80", ""], "160%"),
        (["0", "0", "0"], "add up to 0%"),
        (["50/30", "", ""], "not a percentage"),
        (["4/3", "", ""], "not a possible chance"),
        (["50 30", "", ""], "not a percentage"),
    ],
)
def test_refused_fields(fields, cause):
    with pytest.raises(Refusal, match=cause):
        parse_shares(fields, THREE, forecast=True)


@pytest.mark.parametrize(
    ("fields", "options", "expected"),
    [
        (["1/3", "1/3", "1/3"], THREE, [100 / 3] * 3),
        (["1/3", "", ""], THREE, [100 / 3] * 3),
        (["1 in 200", "1/2", ""], THREE, [0.5, 50, 49.5]),
        (["5/15/80", "", ""], THREE, [5, 15, 80]),
        (["1/2, 1/4, 1/8 1/8"], FOUR, [50, 25, 12.5, 12.5]),
        (["A (Paris): 1/4\nB (Rome): 1 in 2"], FOUR, [25, 50, 12.5, 12.5]),
    ],
)
def test_a_forecast_takes_fractions_among_any_number_of_options(fields, options, expected):
    assert percents(fields, options, forecast=True) == expected
    assert parse_shares(fields, options, forecast=True).rescaled_from is None


@pytest.mark.parametrize(
    "text",
    [
        "40 30 20 10",
        "40\n30\r\n20\n\n10\n",
        "40,30,20,10",
        "40, 30,20, 10.",
        "40%, 30 %, 20%, 10%",
        "40-30-20-10",
        "40,0; 30,0; 20; 10",
        "0.4 0.3 0.2 0.1",
        "0,4 0,3 0,2 0,1",
        "D: 10\nb: 30\nA: 40\nC: 20",
        "A: 40, B: 30, C: 20, D: 10",
        "a40 b30 c20",
        "A) 40\nB. 30\nC - 20\nD=10",
        "A (Paris): 40\nB (Rome):30%\nC (New York): 20 percent\nD (Oslo):",
        "B (Rome):\n30\nA (Paris):\n40\nC (New York):\n20\nD (Oslo):\n10",
        "Paris 40, Rome 30%; new york 20",
        "Oslo: 10,Paris: 40,0, Rome: 30\nNew York 20",
        BLANK_FORM + "\nParis 40, Rome 30, New York 20",
        "paris: 40\nRome 30 %\nnew york 20",
        "B (Rome): 30\nA (Paris): 40\nC (New York): 20\nD (Oslo): 10",
        BLANK_FORM + "40 30 20 10",
        "40 30 20 10\n" + BLANK_FORM,
    ],
)
def test_ways_to_type_four_shares(text):
    assert percents([text], FOUR) == [40, 30, 20, 10]
    assert parse_shares([text], FOUR).rescaled_from is None


@pytest.mark.parametrize(
    ("text", "expected", "typed_total"),
    [
        ("50 30 10 10", [50, 30, 10, 10], None),
        ("24/24/24/24", [25, 25, 25, 25], 96),
        ("45 45 0 0", [50, 50, 0, 0], 90),
        ("A: 55\nB: 55", [50, 50, 0, 0], 110),
        (".24 .24 .24 .24", [25, 25, 25, 25], 96),
        ("33.3 33.3 33.4 0", [33.3, 33.3, 33.4, 0], None),
        ("C: 70", [10, 10, 70, 10], None),
        ("1 0 0 0", [100, 0, 0, 0], None),
    ],
)
def test_totals(text, expected, typed_total):
    assert percents([text], FOUR) == expected
    assert parse_shares([text], FOUR).rescaled_from == typed_total


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("60 60 60 60", "add up to 240%"),
        ("50 50", "needs 4 numbers"),
        ("50,5 49,5", "needs 4 numbers"),
        ("20 20 20 20 20", "needs 4 numbers"),
        ("89 0 0 0", "89%"),
        ("100 11 0 0", "111%"),
        ("50 -10 30 30", "“-10” is not a percentage"),
        ("A: -10", "not a percentage"),
        ("A: 40\nA: 30", "A has two numbers"),
        ("E: 40", "A to D"),
        ("Berlin: 40", "“Berlin” is not one of the options"),
        ("A (Paris): 40 (maybe)", "not a percentage"),
        ("A (Paris): forty", "“forty” is not a percentage"),
        ("A: 0.6", "60% or 0.6%"),
        ("40\nB: 30", "which option “40”"),
        ("no idea", "“no” is not a percentage"),
        (BLANK_FORM, "missing"),
    ],
)
def test_refused_lists(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_shares([text], FOUR)


@pytest.mark.parametrize("count", range(2, 11))
def test_the_example_in_a_refusal_works(count):
    options, blanks = AWKWARD[:count], [""] * (field_count(count) - 1)
    with pytest.raises(Refusal) as refusal:
        parse_shares(["", *blanks], options)
    example = re.search(r"Try ([\d ]+)", str(refusal.value))[1]
    assert parse_shares([example, *blanks], options).rescaled_from is None


def test_an_option_named_like_a_letter():
    languages = ("C", "Go", "Rust", "Zig")
    assert percents(["A: 10\nC: 70"], languages) == [10, 10, 70, 10]
    assert percents(["C: 70\nGo: 10"], languages) == [70, 10, 10, 10]
    with pytest.raises(Refusal, match=r"A \(O\): 40 or B \(A\): 40"):
        parse_shares(["A: 40, B: 10"], ("O", "A", "B", "AB"))


def test_a_pair_starts_with_the_option_of_its_field():
    assert percents(["70/30", ""], YES_NO) == [70, 30]
    assert percents(["", "70/30"], YES_NO) == [30, 70]


def test_figures_in_a_refusal_are_the_readers_and_can_be_typed():
    for tag, figure in [("de", "0,7\xa0%"), ("tr", "%0,7")]:
        with pytest.raises(Refusal) as refusal:
            parse_shares(["0,7"], YES_NO)
        assert figure in refusal.value.message.word(language_for(tag))
        assert percents([figure], YES_NO) == [0.7, 99.3]


def test_prefilled_fields():
    assert format_fields(None, YES_NO) == ("",)
    assert format_fields(None, THREE) == ("", "", "")
    assert format_fields(None, FOUR) == (BLANK_FORM,)
    assert format_fields([0.6, 0.4], YES_NO) == ("60",)
    assert format_fields([0.005, 0.995], YES_NO) == ("0.5%",)
    assert format_fields([0.12345, 0.87655], YES_NO) == ("12.345",)
    assert format_fields([1 / 3] * 3, THREE) == ("33.34", "33.33", "33.33")
    assert format_fields([0.7, 0.3, 0, 0], FOUR)[0].startswith("A (Paris): 70\nB (Rome): 30\n")


def test_prefilled_fields_read_back_whatever_the_labels():
    rng = random.Random(2)
    for _ in range(1_500):
        options = rng.sample(AWKWARD, rng.randint(2, 10))
        shares = random_shares(rng, len(options))
        fields = format_fields(shares, options)
        again = parse_shares(fields, options, forecast=rng.random() < 0.5)
        assert again.values == pytest.approx(shares, abs=1e-4), fields
        assert again.rescaled_from is None


def test_unfilled_lines_are_left_out_whatever_the_labels():
    for index in range(10):
        lines = format_fields(None, AWKWARD)[0].splitlines()
        lines[index] += "55"
        assert percents(["\n".join(lines)], AWKWARD) == [55 if i == index else 5 for i in range(10)]


def test_any_text_is_refused_or_adds_up_to_one():
    rng = random.Random(3)
    pieces = [*"0159.,%/ \n:-()ABe²٣％", "25", "50", " in ", "nan", "Paris", "A: ", "\nB: "]
    accepted = 0
    for _ in range(10_000):
        options = rng.choice([YES_NO, THREE, FOUR])
        fields = [
            "".join(rng.choices(pieces, k=rng.randint(0, 6)))
            for _ in range(field_count(len(options)))
        ]
        try:
            values = parse_shares(fields, options, forecast=rng.random() < 0.5).values
        except Refusal:
            continue
        accepted += 1
        assert len(values) == len(options)
        assert min(values) >= 0
        assert sum(values) == pytest.approx(1, abs=1e-9)
    assert accepted > 200


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (0.6, "60%"),
        (0.125, "12.5%"),
        (0.005, "0.5%"),
        (0.0025, "0.25%"),
        (1 / 3, "33.3%"),
        (0, "0%"),
        (1, "100%"),
        (0.9996, "99.96%"),
        (1e-6, "0.0001%"),
        (1e-300, "<0.0001%"),
        (1 - 1e-12, ">99.9999%"),
    ],
)
def test_percent(share, text):
    assert str(percent(share)) == text


def test_only_certainty_shows_as_certainty():
    rng = random.Random(4)
    for _ in range(2_000):
        small = 10 ** rng.uniform(-15, -1)
        assert not {str(percent(small)), str(percent(1 - small))} & {"0%", "100%"}


def test_whole_percents_add_up_and_stay_close():
    assert whole_percents([30 / 51, 21 / 51]) == [59, 41]
    assert whole_percents([1 / 3] * 3) == [33, 33, 33]
    rng = random.Random(5)
    for _ in range(2_000):
        shares = random_shares(rng, rng.randint(2, 10))
        wholes = whole_percents(shares)
        assert sum(wholes) == 100 or len(set(shares)) < len(shares)
        assert len(set(zip(shares, wholes, strict=True))) == len(set(shares))
        assert all(abs(w - 100 * share) < 1 for w, share in zip(wholes, shares, strict=True))

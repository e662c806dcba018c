"""The catalogues that ship, and that their checks catch what they should."""

import re

import discord
import pytest

from bot.wording import ENGLISH, catalogues, language_for, languages, number, tr
from tests.catalogues import forget_languages, made_up, only
from translations import catalogue
from translations.checks import problems
from translations.english import entries

KEEP = "Keep my data"
OTHERS = "What % of others pick “{option}”?"
ANSWERS = ("{count} answer", "{count} answers")
SETTINGS = "That menu no longer works. Run /settings again."


def test_twelve_catalogues_ship_and_each_is_offered_under_its_own_name():
    assert set(catalogues.names()) >= {
        *("de", "es", "fr", "it", "pl", "pt_BR", "ru", "tr", "uk"),
        *("ja", "ko", "zh_CN"),
    }
    offered = languages.shipped()
    assert offered.keys() - {"en"} <= {locale.value for locale in discord.Locale}
    assert len(set(offered.values())) == len(offered) >= 14  # English, and Spanish twice.


@pytest.mark.parametrize("name", catalogues.names())
def test_a_shipped_catalogue_is_whole_and_fits(name):
    assert not list(problems(name, catalogue.load(name))), "Run `python -m translations`."


@pytest.mark.parametrize("name", ["de", "es", "ru", "ja"])
def test_the_english_itself_passes(name):
    assert not list(problems(name, made_up(name)))


def test_no_sentence_spells_out_a_time_to_type():
    typed = re.compile(r"\b\d+(m|h|d|w|am|pm)\b")
    found = [key for key in entries() if typed.search(key[1]) and not key[0].startswith("typed")]
    assert not found, "Pass in one of bot.wording.examples."


@pytest.mark.parametrize(
    ("english", "context", "translation", "problem"),
    [
        (KEEP, None, "", "missing"),
        (KEEP, None, "я" * 81, "the limit is 80"),
        (KEEP, None, "я}", "stray brace"),
        (OTHERS, None, "{вариант}?", "placeholders"),
        (OTHERS, None, "{option!r}?", "placeholders"),
        (OTHERS, None, "я" * 35 + "{option}", "the limit is 45"),
        ("Make this a poll", None, "я" * 33, "the limit is 32"),
        (ANSWERS, None, ("{count} ответ", "{count} ответа"), "needs 3"),
        (ANSWERS, None, ("один ответ", "{count} ответа", "{count} ответов"), "placeholders"),
        ("Your answer: **{option}**", None, "Ваш ответ: {option}", "markup"),
        (SETTINGS, None, "Откройте /настройки.", "commands"),
        ("2h", "typed length", "пара часиков", "cannot be typed"),
        ("friday 6pm", "typed time", "пятница 06:00", "is read in ru as"),
    ],
)
def test_a_bad_translation_is_caught(english, context, translation, problem):
    russian = made_up("ru")
    russian.get(english, context).string = translation
    (found,) = problems("ru", russian)
    assert problem in found[1]


def test_rewording_the_english_is_caught_until_the_translation_is_checked(tmp_path):
    german = made_up("de")
    german.delete(KEEP)
    german.add("Keep my data!", "Behalten")
    assert {each[:5] for _, each in problems("de", german)} == {"stale", "missi"}

    with only(tmp_path):
        catalogue.update(german)
        catalogue.save("de", german)
        ((key, problem),) = problems("de", catalogue.load("de"))
    assert (key[1], problem[:5]) == (KEEP, "fuzzy")
    assert "#. At most 80 characters\n#, fuzzy\n" in (tmp_path / "de.po").read_text("utf-8")


def test_a_checkout_never_reads_a_stale_compilation(tmp_path):
    with only(tmp_path, made_up("de", str.upper)):
        assert tr(KEEP).word(language_for("de")) == "KEEP MY DATA"
        source = tmp_path / "de.po"
        source.write_bytes(source.read_bytes().replace(b"KEEP MY DATA", b"DATEN BLEIBEN"))
        forget_languages()
        assert tr(KEEP).word(language_for("de")) == "DATEN BLEIBEN"


def test_spanish_serves_two_locales_each_with_its_own_numbers(tmp_path):
    with only(tmp_path, made_up("es", str.upper), made_up("zh_CN")):
        spain, americas = map(language_for, ("es-ES", "es-419"))
        assert tr(KEEP).word(spain) == tr(KEEP).word(americas) == "KEEP MY DATA"
        assert [number(0.5, 1).word(each) for each in (spain, americas)] == ["0,5", "0.5"]
        assert list(languages.shipped()) == ["en", "es-ES", "es-419", "zh-CN"]
        assert language_for("zh-TW") is ENGLISH

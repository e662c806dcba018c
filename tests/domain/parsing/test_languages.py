"""Times typed in each language. The examples are model-written."""

import random
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from gettext import NullTranslations
from zoneinfo import ZoneInfo

import pytest

from bot.domain.errors import Refusal
from bot.domain.parsing.times import (
    Schedule,
    parse_duration,
    parse_moment,
    parse_schedule,
    parse_zone,
    spell_date,
)
from bot.domain.parsing.times.vocabulary import vocabulary
from bot.wording import Language, language_for, length_of_time, word

NOW = datetime(2031, 1, 15, 11, tzinfo=UTC)  # A Wednesday.
ENGLISH_MOMENTS = (
    "2h; in 3 days; 30m; tomorrow 18:00; friday 20:30; 5 march 2031 09:00; 5 august; next week; "
    "end of year; today"
)
# Each line means what ENGLISH_MOMENTS does.
MOMENTS = {
    "de": "2 Stunden; in drei Tagen; eine halbe Stunde; morgen um 18 Uhr; Freitag abends 8.30 Uhr; "
    "am 5.3.2031 um 9 Uhr; bis 5. Aug.; nächste Woche; Ende des Jahres; heute Abend",
    "es": "2 horas; en tres días; media hora; mañana a las 6 de la tarde; el viernes 8:30 p. m.; "
    "5 de marzo de 2031 a las 9 de la mañana; 5 ago; la semana que viene; fin de año; esta noche",
    "fr": "2 heures; dans trois jours; une demi-heure; demain 18h; vendredi à 20h30; "
    "le 5 mars 2031 à 9 h; 5 aout; semaine prochaine; fin d'année; aujourd'hui",
    "it": "2 ore; tra tre giorni; mezz'ora; domani alle 18; venerdì alle 8 e mezza di sera; "
    "5 marzo 2031 ore 9:00; il 5 agosto; la prossima settimana; fine anno; stasera",
    "ja": "2時間; 3日後; ３０分; 明日18時; 金曜日の午後8時半; "
    "2031年3月5日 9時; 8月5日まで; 来週; 年末; 今夜",
    "ko": "2시간; 3일 후; 30분; 내일 오후 6시; 금요일 20시 30분; 2031년 3월 5일 오전 9시; "
    "8월 5일까지; 다음주; 연말; 오늘 밤",
    "pl": "2 godziny; za trzy dni; pół godziny; jutro o 18; w piątek o 20:30; "
    "05.03.2031 9:00; do 5 sierpnia; w przyszłym tygodniu; do końca roku; dziś wieczorem",
    "pt_BR": "2 horas; daqui a três dias; meia hora; amanhã 18:00; sexta às 20h30; "
    "5 de março de 2031 às 9h; 5 de agosto; semana que vem; fim do ano; hoje à noite",
    "ru": "2 часа; через три дня; полчаса; завтра в 6 вечера; в пятницу в 20:30; "
    "5 марта 2031 г. в 9 часов; до 5 августа; на следующей неделе; до конца года; сегодня",
    "tr": "2 saat; üç gün sonra; yarım saat; YARIN 18.00'de; cuma akşam 8:30; "
    "5 Mart 2031 saat 09:00; 5 Ağustos; haftaya; yıl sonu; bu gece",
    "uk": "2 години; через три дні; пів години; завтра о 18:00; у п'ятницю о 20:30; "
    "5 березня 2031 р. о 9 ранку; 5 серпня; наступного тижня; до кінця року; сьогодні ввечері",
    "zh_CN": "两个小时; 三天后; 半小时; 明天下午六点; 周五晚上8点半; "
    "2031年3月5日9点; 八月五号; 下周; 年底; 今晚",
}
ENGLISH_SCHEDULES = "daily 9:00; mon-fri 18:30; mon wed 20:00"
SCHEDULES = {
    "de": "täglich um 9 Uhr; Montag bis Freitag 18:30; montags und mittwochs um 20 Uhr",
    "es": "todos los días a las 9:00; de lunes a viernes 18:30; los lunes y miércoles a las 20",
    "fr": "tous les jours à 9h; du lundi au vendredi à 18h30; les lundis et mercredis à 20h",
    "it": "ogni giorno alle 9:00; dal lunedì al venerdì alle 18:30; lun e mer alle 20",
    "ja": "毎朝9時; 月曜から金曜 18時30分; 毎週月・水 20時",
    "ko": "매일 오전 9시; 월~금 18:30; 매주 월요일과 수요일 저녁 8시",
    "pl": "codziennie o 9:00; od poniedziałku do piątku 18:30; w poniedziałki i środy o 20",
    "pt_BR": "todo dia às 9h; de segunda a sexta 18h30; segundas e quartas às 20h",
    "ru": "каждый день в 9 утра; с понедельника по пятницу 18:30; по понедельникам и средам в 20",
    "tr": "her gün 09:00; hafta içi 18:30; her pazartesi ve çarşamba saat 20",
    "uk": "щодня о 9:00; пн-пт 18:30; щопонеділка та щосереди о 20:00",
    "zh_CN": "每天早上9点; 周一至周五 18:30; 每周一、周三晚上八点",
}


def speaking(locale):
    return Language(locale, NullTranslations())


@pytest.fixture(params=[*MOMENTS, "es_419", "en_GB"])
def language(request):
    return speaking(request.param)


def moment(text, locale="en_GB", **switches):
    zone = ZoneInfo("UTC")
    return parse_moment(text, now=NOW, zone=zone, language=speaking(locale), **switches).at


def pairs(typed, english):
    return [
        (locale, *pair)
        for locale, texts in typed.items()
        for pair in zip(texts.split("; "), english.split("; "), strict=True)
    ]


@pytest.mark.parametrize(
    ("locale", "text", "english"),
    [
        *pairs(MOMENTS, ENGLISH_MOMENTS),
        ("de", "5.3.", "5 march"),
        ("de", "übermorgen 11 Uhr nachts", "friday 23:00"),
        ("de", "morgen 18 Uhr MEZ", "tomorrow 17:00"),
        ("es", "mar 18:00", "tuesday 18:00"),
        ("es", "5 de mar", "5 march"),
        ("es", "mañana a las 2 de la mañana", "tomorrow 02:00"),
        ("de", "18.30h", "18:30"),
        ("de", "morgen 12:30 am", "tomorrow 00:30"),
        ("es", "esta noche 21:00 pm", "21:00"),
        ("fr", "18 heures", "18 hours"),
        ("fr", "6pm ET", "23:00"),
        ("fr", "jusqu'à 18h", "18:00"),
        ("fr", "à 8 h et demie", "08:30"),
        ("it", "alle 11 di sera settimana prossima", "22 jan 23:00"),
        ("pl", "o 18 w piątek", "friday 18:00"),
        ("uk", "через 5 годин і 30 хв", "5h30m"),
        ("fr", "à 18h", "18:00"),
        ("fr", "dans 1h30", "90m"),
        ("fr", "1er sept.", "1 september"),
        ("ja", "来週の金曜日", "24 jan"),
        ("ja", "1時間半後", "90m"),
        ("ja", "31/03/05", "5 march"),
        ("ja", "3月末", "31 march"),
        ("ko", "2031. 3. 5.", "5 march"),
        ("ko", "오전 1시", "01:00"),
        ("pl", "18:00 pt", "friday 18:00"),
        ("pt_BR", "5 de dez", "5 december"),
        ("ru", "неделя", "7d"),
        ("ru", "30м", "30m"),
        ("es", "quince días", "15d"),
        ("es", "hasta esta semana", "sunday"),
        ("tr", "bir buçuk saat", "90m"),
        ("zh_CN", "下星期五", "24 jan"),
        ("ru", "через час", "1h"),
        ("ru", "в 2 часа дня", "14:00"),
        ("zh_CN", "下周五", "24 jan"),
        ("zh_CN", "明天凌晨2点", "tomorrow 02:00"),
        ("zh_CN", "明天晚上12点", "tomorrow midnight"),
        ("zh_CN", "二十五分钟", "25m"),
        ("zh_CN", "十二点十分", "12:10"),
    ],
)
def test_moments(locale, text, english):
    assert moment(text, locale) == moment(english)


@pytest.mark.parametrize(
    ("locale", "text", "english"),
    [
        *pairs(SCHEDULES, ENGLISH_SCHEDULES),
        ("ru", "по понедельникам, по средам в 20", "mon wed 20:00"),
        ("tr", "pazartesiden cumaya 18:30", "mon-fri 18:30"),
    ],
)
def test_schedules(locale, text, english):
    assert parse_schedule(text, speaking(locale)) == parse_schedule(english)


@pytest.mark.parametrize(
    ("locale", "text"),
    [("de", "vor 2 Stunden"), ("it", "due ore fa"), ("ja", "2時間前"), ("pt_BR", "há 2 horas")],
)
def test_the_past(locale, text):
    assert moment(text, locale, past=True) == NOW - timedelta(hours=2)


@pytest.mark.parametrize(
    ("locale", "text", "cause"),
    [
        ("de", "31. April", "no such day as “31. April”"),
        ("de", "morgen um halb 7", "cannot read"),
        ("de", "morgen früh", "cannot read"),
        ("de", "1hour" * 39 + "!", "cannot read"),
        ("es", "mañana a las 6", "cannot read"),
        ("fr", "1h30", "1 hour 30 minutes, 01:30 or 13:30"),
        ("fr", "18h", "18 hours or 18:00"),
        ("de", "morgen um 3 Uhr", "2031 03:00 or 16 January 2031 15:00"),
        ("ja", "20日まで", "cannot read"),
        ("ko", "20일까지", "cannot read"),
        ("zh_CN", "20号", "cannot read"),
        ("ru", "завтра в 2 ночи", "cannot read"),
    ],
)
def test_what_is_unclear_is_refused(locale, text, cause):
    with pytest.raises(Refusal, match=cause):
        moment(text, locale)


def test_english_is_always_understood(language):
    more = "; 6mo; 2s; 5d; 1h30m; a week; an hour; five days; on friday 6 am; 6pm EST; 12/31/31; "
    more += "mar 5; sat 9am; 10 sec; 2031-03-05T18:00:00Z; tomorrow 6pm America/La_Paz; tonight"
    for text in (ENGLISH_MOMENTS + more).split("; "):
        assert moment(text, language.locale) == moment(text), text
    for text in (*ENGLISH_SCHEDULES.split("; "), "on weekdays at 9 am", "mon to thu noon"):
        assert parse_schedule(text, language) == parse_schedule(text), text


def test_the_order_of_day_and_month_is_never_guessed(language):
    with pytest.raises(Refusal, match="3 April 2031 or 4 March 2031"):
        moment("03/04/2031", language.locale)


def test_what_serum_writes_reads_back(language):
    rng = random.Random(1)
    for _ in range(30):
        length = timedelta(seconds=int(10 ** rng.uniform(0, 8.9)))
        assert parse_duration(length_of_time(length).word(language), language) == length
        assert moment(length_of_time(length).word(language), language.locale) == NOW + length
        day = date(2031, 2, 1) + timedelta(days=rng.randrange(330))
        with_time = f"{spell_date(day).word(language)} {rng.randrange(24):02}:30"
        assert f"{moment(with_time, language.locale):%F %R}" == f"{day} {with_time[-5:]}"
        for fields in ("long", "MMMMd"):
            assert moment(spell_date(day, fields).word(language), language.locale).date() == day
    for bits in range(1, 128):
        days = frozenset(day for day in range(7) if bits >> day & 1)
        schedule = Schedule(days, time(rng.randrange(24), rng.randrange(60)))
        assert parse_schedule(schedule.describe().word(language), language) == schedule


def test_any_words_are_read_or_refused(language):
    rng = random.Random(2)
    words = [
        *vocabulary(language.locale)._counted,
        *["0", "1", "5", "12", "18", "30", "2031", "9:30", "1.5", "3.4.", "月", "十", "-", "٣"]
        * 20,
    ]
    for _ in range(150):
        text = rng.choice(["", " "]).join(rng.choices(words, k=rng.randint(1, 5)))
        with suppress(Refusal):
            assert moment(text, language.locale) > NOW


@pytest.mark.parametrize(
    ("locale", "text", "zone"),
    [
        ("de", "Wien", "Europe/Vienna"),
        ("ru", "Москва", "Europe/Moscow"),
        ("ja", "日本", "Asia/Tokyo"),
    ],
)
def test_places(locale, text, zone):
    assert parse_zone(text, speaking(locale)).key == zone


@pytest.mark.parametrize(
    ("locale", "text"),
    [
        ("it", "2 h fa"),
        ("pl", "2 godz. temu"),
        ("ru", "2 ч назад"),
        ("tr", "2 sa önce"),
        ("uk", "2 год тому"),
    ],
)
def test_ago_may_follow_an_abbreviated_unit(locale, text):
    now, language = datetime(2031, 3, 4, 12, tzinfo=UTC), Language(locale, NullTranslations())
    moment = parse_moment(text, now=now, zone=ZoneInfo("UTC"), past=True, language=language)
    assert moment.at == now - timedelta(hours=2)


@pytest.mark.parametrize(("tag", "quoted"), [("de", "„xyz“"), ("ja", "「xyz」"), ("ko", "“xyz”")])
def test_a_refusal_quotes_as_its_reader_does(tag, quoted):
    with pytest.raises(Refusal) as refusal:
        parse_duration("xyz")
    assert quoted in word(refusal.value.message, language_for(tag))

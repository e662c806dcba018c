"""What buttons, menus and forms do.

A custom id is an action and its arguments, and nothing else is remembered, so every button and
open form works after a restart. These names are in messages that stay in Discord: do not rename.
"""

from enum import StrEnum, auto


class Action(StrEnum):
    ASK = auto()
    ANSWER = auto()
    VOTE = auto()
    NEXT = auto()
    WITHDRAW = auto()
    CLOSE = auto()
    RESULT = auto()
    DETAILS = auto()
    OWN_RESULT = auto()
    HELP = auto()

    LIST = auto()
    MANAGE = auto()
    EXTEND = auto()
    REWORD = auto()
    CANCEL = auto()
    VOID = auto()
    REOPEN = auto()
    RULE = auto()
    RESOLVE = auto()

    BOARD = auto()
    FINAL_STANDINGS = auto()
    MY_PLACE = auto()
    QUIZ_BOARD = auto()
    PRACTICE_BOARD = auto()
    SHARE_RECORD = auto()
    OWN_FORECASTS = auto()
    RECORD_DETAILS = auto()
    TO_DO = auto()
    FIRST_ANSWER = auto()

    DECK = auto()
    SHIPPED_DECK = auto()
    DECK_COLUMNS = auto()
    DECK_ROLE = auto()
    DECK_HEADER = auto()
    DECK_CHOICE = auto()
    DECK_TOPIC = auto()
    DECK_LEFT_OUT = auto()
    LINE_UP = auto()
    TAKE_OUT = auto()
    POST_DECK = auto()
    SCHEDULE_DECK = auto()
    PAUSE_DECK = auto()
    RESUME_DECK = auto()
    STOP_DECK = auto()
    START_QUIZ = auto()
    EXTEND_QUIZ = auto()
    CLOSE_QUIZ = auto()
    QUIZ_RESULTS = auto()
    QUIZ_DETAILS = auto()
    QUIZ_MARKS = auto()

    DAILY = auto()
    PRACTICE = auto()
    SUGGEST = auto()
    SUGGESTIONS = auto()
    ACCEPT = auto()
    DECLINE = auto()

    SETTINGS = auto()
    SET_LANGUAGE = auto()
    SET_ASKERS = auto()
    SET_ROLE = auto()
    SET_CHANNELS = auto()
    SET_LIMITS = auto()
    SET_LIVE = auto()
    PIN_BOARD = auto()
    BARS = auto()
    BAR = auto()
    LOG = auto()
    SEASON = auto()

    PRIVACY = auto()
    DOWNLOAD = auto()
    HIDE = auto()
    ERASE = auto()

    def id(self, *arguments: object) -> str:
        """Only the last argument may hold a colon."""
        return ":".join((self, *map(str, arguments)))

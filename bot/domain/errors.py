"""The errors that people are meant to read."""


class Refusal(Exception):
    """Something that cannot be done, with the cause and the cure.

    The message is plain text: it may quote what was typed, so whoever shows it escapes it.
    """


class StorageUnavailable(Refusal):
    """The database is locked, full or out of reach, and nothing was changed."""

"""The errors that people are meant to read."""

from bot.wording import Text, sentences, tr


class Refusal(Exception):
    """Something that cannot be done, with the cause and the cure.

    The message is plain text: it may quote what was typed, so whoever shows it escapes it.
    It is a string only where nobody but the host can meet it.
    """

    def __init__(self, cause: Text, *more: Text | None) -> None:
        self.message = sentences(cause, *more) if more else cause
        super().__init__(self.message)


class NotAllowed(Refusal):
    """A refusal that typing something else would not cure."""


class StorageUnavailable(Refusal):
    """The database is locked, full or out of reach. `cause` is for the host's eyes."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            tr(
                "Serum could not reach its database, so that did not go through. "
                "Try again in a moment, and tell the host if it keeps happening."
            )
        )
        self.cause = cause

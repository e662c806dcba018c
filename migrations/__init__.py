"""Alembic revisions, applied when the bot starts."""

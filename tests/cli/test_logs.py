import asyncio
import gc
import logging

import pytest

from bot.cli.logs import PrivateFormatter


@pytest.fixture
def written(caplog):
    caplog.handler.setFormatter(PrivateFormatter("the.bot.token"))
    return caplog


async def fail(secret):
    try:
        float(secret)
    except ValueError as error:
        raise LookupError(secret) from error


def test_the_token_is_blanked(written):
    logging.getLogger("discord").warning("Sent %s", {"token": "the.bot.token"})
    assert "'token': '<token>'" in written.text


async def test_an_error_that_nobody_caught_shows_its_type_and_place_but_not_its_words(written):
    await asyncio.wait([asyncio.create_task(fail("private".upper()))])
    gc.collect()
    assert "PRIVATE" not in written.text
    assert all(part in written.text for part in ("LookupError", "ValueError", "in fail"))

import aiohttp
import pytest

from tests.wire.server import StandIn


@pytest.fixture
async def stand_in():
    async with StandIn() as stand_in:
        yield stand_in


@pytest.fixture
def channel(stand_in):
    return stand_in.add_guild().add_channel()


@pytest.fixture
def ada(channel):
    return channel.guild.add_member("Ada")


@pytest.fixture
async def rest(stand_in):
    """Make one request as the bot, with no retries: `status, body, headers = await rest(...)`."""
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {stand_in.token}"}) as session:

        async def request(method, path, body=None, **options):
            url = stand_in.api_url + path
            async with session.request(method, url, json=body, **options) as response:
                return response.status, await response.json(content_type=None), response.headers

        yield request

import pytest

from tests.network.loop import SkippingLoop
from tests.network.on_loopback import open_on_loopback


def pytest_asyncio_loop_factories(config, item):
    return {"skipping": SkippingLoop}


@pytest.fixture
async def empty_venue(tmp_path, errors_logged):
    async with open_on_loopback(tmp_path) as on_loopback:
        yield on_loopback


@pytest.fixture
async def on_loopback(empty_venue):
    await empty_venue.start()
    return empty_venue


@pytest.fixture
def welcome_elsewhere(empty_venue):
    """An invited bot greets a server in its first channel, so games are given another."""
    empty_venue.channel = empty_venue.discord.channel(empty_venue.guild)

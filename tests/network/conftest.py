import pytest

from tests.network.loop import SkippingLoop
from tests.network.venue import open_venue


def pytest_asyncio_loop_factories(config, item):
    return {"skipping": SkippingLoop}


@pytest.fixture
async def empty_venue(tmp_path, errors_logged):
    async with open_venue(tmp_path) as venue:
        yield venue


@pytest.fixture
async def venue(empty_venue):
    await empty_venue.start()
    return empty_venue


@pytest.fixture
def welcome_elsewhere(empty_venue):
    """An invited bot greets a server in its first channel, so games are given another."""
    empty_venue.channel = empty_venue.discord.channel(empty_venue.guild)

import pytest

from tests.process.real_process import open_real_process


@pytest.fixture
async def real_process(tmp_path):
    async with open_real_process(tmp_path) as real_process:
        yield real_process

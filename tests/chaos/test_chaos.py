import pytest

from tests.chaos.run import run

pytestmark = pytest.mark.slow


async def test_games_end_true_under_faults_and_kills(tmp_path):
    outcome = await run(
        tmp_path, kills=2, seed=1, tables=3, stamina=6, latency=(0.01, 0.04), waits_for_clocks=False
    )
    assert outcome.complaints == []
    assert outcome.counts["games"] >= 3
    assert outcome.counts["faults injected"] > 10
    assert outcome.counts["answered moves"] > 10

"""The benchmark keeps working. Its figures are not judged here."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from benchmarks.__main__ import USUAL
from benchmarks.profiling import REST, by_part
from benchmarks.samples import NEVER, Times
from tests.support.host import UNDER_WINE


def benchmark(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "benchmarks", *arguments],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )


@pytest.mark.slow
@pytest.mark.skipif(UNDER_WINE, reason="Wine does not tell another process's CPU time")
def test_a_tiny_run_measures_every_scenario():
    # In three parts at once, since much of the time goes on waiting out rate limits.
    with ThreadPoolExecutor() as pool:
        runs = list(
            pool.map(lambda names: benchmark("--tiny", *names), (USUAL[:4], USUAL[4:9], USUAL[9:]))
        )
    sections = []
    for run in runs:
        assert run.returncode == 0, run.stderr
        sections += run.stdout.split("\n## ")[1:]
    assert [section.split()[0] for section in sections] == USUAL
    for section in sections:
        rows = [line.split(" | ") for line in section.splitlines() if line.startswith("| ")][2:]
        assert rows, section
        assert all(any(map(str.isdigit, figures)) for _, figures, *_ in rows), section


def test_an_unknown_scenario_is_named():
    run = benchmark("quiet", "loud")
    assert run.returncode == 2
    assert "no scenario 'loud'" in run.stderr


def test_clicks_that_were_never_answered_count_in_percentiles():
    assert Times([*range(99), NEVER]).p99 == 98
    assert Times([NEVER, *range(98), NEVER]).p99 == NEVER
    assert Times([3, 1, 2]).median == 2


def test_a_sample_of_the_profile_belongs_to_its_innermost_known_frame():
    stacks = (
        "_run (asyncio/events.py:80);draw (bot/render/table.py:9);save (PIL/Image.py:2) 3\n"
        "move (cogs/play.py:4);load (bot\\tables\\storage\\tables.py:7) 2\n"
        "garbled (playing\0hô2\n"
        "run (bot/cli/run.py:30);_run (asyncio/events.py:80) 1\n"
    )
    assert by_part(stacks) == {"Pictures": 3, "Storage": 2, REST: 1}

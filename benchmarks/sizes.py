"""How large each scenario is. Times are in seconds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sizes:
    quiet_tables: int = 20
    quiet_period: float = 1.0
    """Between two moves at one table, on average."""
    quiet_window: float = 30
    solo_period: float = 0.1
    solo_games: int = 5
    """This many are played against each number of computers."""
    busy_tables: int = 1000
    busy_period: float = 10.0
    busy_window: float = 60
    hard_tables: int = 50
    rush_load: int = 200
    """Moves a second on the busy tables."""
    rush_window: float = 30
    distant_tables: int = 100
    distant_period: float = 1.5
    latency: tuple[float, float] = (0.1, 0.4)
    """The least and the most, each way."""
    warm_up: float = 25
    """Long enough for the queue of boards to reach its steady length."""
    loads: tuple[int, ...] = tuple(range(150, 1001, 50))
    """Moves a second, tried in turn on the busy tables."""
    load_window: float = 10
    few_games: int = 100
    many_games: int = 100_000
    requests: int = 240
    """Of each kind, on each database."""
    erasure_window: float = 5
    """The least time for which moves are timed after `/forget-me`."""
    open_tables: int = 10_000
    own_games: int = 25
    restarts: int = 3
    passing_games: int = 5000
    lapsing: int = 10_000
    time_to_lapse: float = 25
    """From seeding, which is long enough for the bot to start and warm up."""
    club: int = 500
    days_of_deals: int = 365
    exports: int = 10
    exported_lines: int = 42_000
    real_games: int = 100
    """Played out when a database is seeded. The rest are copies of these."""


FULL = Sizes()
TINY = Sizes(
    quiet_tables=2,
    quiet_period=0.1,
    quiet_window=0.2,
    solo_period=0.001,
    solo_games=1,
    busy_tables=3,
    busy_period=0.1,
    busy_window=0.2,
    hard_tables=1,
    rush_load=30,
    rush_window=0.2,
    distant_tables=2,
    distant_period=0.1,
    latency=(0.005, 0.02),
    warm_up=0,
    loads=(20,),
    load_window=0.2,
    few_games=3,
    many_games=20,
    requests=2,
    erasure_window=0.2,
    open_tables=10,
    own_games=2,
    restarts=1,
    passing_games=1,
    lapsing=3,
    time_to_lapse=0,
    club=4,
    days_of_deals=4,
    exports=2,
    exported_lines=16,
    real_games=3,
)
"""Shows that the benchmark works. Its figures mean nothing."""

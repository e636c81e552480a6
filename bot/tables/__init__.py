"""A table's life: lobby, seats, moves, clocks and results. It knows nothing of Discord."""

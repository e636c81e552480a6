"""Games under kills, kicks and Discord's faults: `python -m tests.chaos --kills 100 --seed 1`."""

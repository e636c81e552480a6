"""The same deals, played apart: each person plays them once, in private, against computers."""

"""Statistics, leaderboards, seasons and the morning post."""

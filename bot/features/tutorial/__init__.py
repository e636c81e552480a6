"""Teaching the game: the welcome, the rules and the tutorial."""

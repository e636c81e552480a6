"""The /checkup command, which tests everything that the bot needs from Discord."""

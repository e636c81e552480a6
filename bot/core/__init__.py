"""The Discord client, and what cogs are written with."""

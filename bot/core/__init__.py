"""The Discord client, and the base class and helpers for writing cogs."""

"""The names that other features may import from this one."""

from bot.features.challenges.store import ChallengeStore

__all__ = ["ChallengeStore"]

"""The names that other features may import from this one."""

from bot.features.sign_ups import controls, rules, screens
from bot.features.sign_ups.model import (
    LONGEST_NAME,
    MOST_ENTRANTS,
    Competition,
    Entrant,
    Entry,
    Fixture,
    SignUpRefusal,
    Stage,
)
from bot.features.sign_ups.service import Competitions
from bot.features.sign_ups.steps import CompetitionSteps, Post
from bot.features.sign_ups.store import CompetitionStore

__all__ = [
    "LONGEST_NAME",
    "MOST_ENTRANTS",
    "Competition",
    "CompetitionSteps",
    "CompetitionStore",
    "Competitions",
    "Entrant",
    "Entry",
    "Fixture",
    "Post",
    "SignUpRefusal",
    "Stage",
    "controls",
    "rules",
    "screens",
]

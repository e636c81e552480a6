"""What /checkup shows: its samples, its questions and its report."""

import platform
from collections.abc import Iterator, Sequence
from math import isfinite

import discord

from bot import __version__
from bot.discord_io import permissions
from bot.discord_io.parts import (
    Notification,
    Screen,
    box,
    button,
    file,
    link,
    notice,
    picture,
    rows,
    small,
    text,
)
from bot.engine.cards import ALL_CARDS
from bot.features.checkup import controls
from bot.features.checkup.outcomes import Outcome, Remedy
from bot.infra.text.catalogue import Language
from bot.infra.text.symbols import cards_text
from bot.table_ui.screens.pings import mentions

REPORT_NAME = "checkup.txt"
RED = 0xED4245
SOME_CARDS = f"## {cards_text(ALL_CARDS[::11])}"


def sample_picture(words: str, png: bytes) -> Screen:
    return Screen(text(words), picture("checkup.png", png, words))


def sample_ping(say: Language, user_id: int) -> Notification:
    return Notification(say("checkup-ping", mention=mentions([user_id])), [user_id])


def filled_up(say: Language, screen: Screen) -> Screen:
    """Pad a screen to Discord's limit, with distinct items as the simulator numbers each one."""
    fillers = (text(small(say("checkup-running"))) for _ in range(screen.room))
    return Screen(*screen.parts, *fillers)


def question(say: Language, run: int, subject: str) -> Screen:
    return notice(
        f"{say(f'checkup-ask-{subject}')}\n{SOME_CARDS if subject == 'faces' else ''}".strip(),
        [
            button(say(f"checkup-{word}"), controls.SAW(run, subject, word))
            for word in ("yes", "no")
        ],
    )


def report(
    say: Language, outcomes: Sequence[Outcome], heartbeat: float, application_id: int
) -> Screen:
    """Show the verdict, failures and skipped checks, with technical details in an attached file."""
    remedies, excuses = _remedies(outcomes), _excuses(outcomes)
    if remedies:
        verdict = say("checkup-faults", count=len(remedies))
    else:
        verdict = say("checkup-sound-so-far" if excuses else "checkup-sound")
    failed = sum(each.remedy is not None for each in outcomes)
    untried = sum(each.excuse is not None for each in outcomes)
    passed = len(outcomes) - failed - untried
    invite = link(say("button-invite"), permissions.invite_link(application_id))
    return Screen(
        text(verdict),
        *(box(RED, *_problem(say, outcomes, each)) for each in remedies),
        *rows(invite if Remedy("invite") in remedies else None),
        text(*(f"ℹ️ {say(f'untried-{each}')}" for each in excuses)),
        text(small(say("checkup-details", passed=passed, failed=failed, untried=untried))),
        file(say, REPORT_NAME, report_text(say, outcomes, heartbeat).encode()),
    )


def report_text(say: Language, outcomes: Sequence[Outcome], heartbeat: float) -> str:
    """Write the report's file, which names no person, server or token and gives each fix once."""
    lines = [
        f"Easy Peasy {__version__}, discord.py {discord.__version__}, "
        f"Python {platform.python_version()}, {platform.system()}",
        say("checkup-heartbeat", time=_milliseconds(heartbeat)),
    ]
    notes: dict[Remedy | str, str] = {each: _advice(say, each) for each in _remedies(outcomes)}
    notes |= {each: say(f"untried-{each}") for each in _excuses(outcomes)}
    for each in outcomes:
        name = " ".join(filter(None, (say(f"check-{each.check}"), each.detail)))
        time = None if each.seconds is None else _milliseconds(each.seconds)
        cause = each.remedy or each.excuse
        note = f" → [{list(notes).index(cause) + 1}]" if cause else ""
        sign = "❌" if each.remedy else "➖" if each.excuse else "✅"
        lines.append(f"{sign} {' · '.join(filter(None, (name, time, each.answer)))}{note}")
    lines += (f"[{number}] {note}" for number, note in enumerate(notes.values(), 1))
    return "\n".join(lines)


def _remedies(outcomes: Sequence[Outcome]) -> list[Remedy]:
    return list(dict.fromkeys(each.remedy for each in outcomes if each.remedy))


def _excuses(outcomes: Sequence[Outcome]) -> list[str]:
    return list(dict.fromkeys(each.excuse for each in outcomes if each.excuse))


def _problem(say: Language, outcomes: Sequence[Outcome], remedy: Remedy) -> Iterator[str]:
    """Yield every failure that this remedy fixes, and then the remedy's advice."""
    failures = (each for each in outcomes if each.remedy == remedy)
    subjects = ("picture" if each.lost_uploads else each.check for each in failures)
    yield from (f"**{say(f'failed-{each}')}**" for each in dict.fromkeys(subjects))
    yield _advice(say, remedy)


def _advice(say: Language, remedy: Remedy) -> str:
    name = permissions.named(say, [remedy.permission] if remedy.permission else [])
    return say(f"mend-{remedy.name}", permission=name)


def _milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if isfinite(seconds) else "?"

import asyncio

from bot.discord_io.faces import FACES
from tests.loopback import Refusal
from tests.loopback.messages import walk
from tests.network.on_loopback import A_WHILE

NAMES = [face.name for face in FACES]


def style_of(message):
    """It fails on a mixture."""
    shown = str(message.components)
    words = (each.get("content") or each.get("label") or "" for each in walk(message.components))
    has_faces, has_symbols = "<:" in shown, "\u2060" in "".join(words)
    assert not (has_faces and has_symbols)
    return "faces" if has_faces else "symbols" if has_symbols else None


async def test_play_goes_on_in_symbols_while_faces_are_uploaded_once(empty_venue):
    on_loopback, discord, styles = empty_venue, empty_venue.discord, []
    discord.emojis.clear()
    discord.emojis.update({1: "R7", 2: "party_parrot", 3: "R7_ep0"})
    discord.watch(lambda change, message: styles.append(style_of(message)))
    await on_loopback.start()
    party = await on_loopback.game()
    await party.play(moves=2)
    assert set(styles) == {None, "symbols"}
    await discord.until(lambda: 3 not in discord.emojis, 200)
    assert list(discord.emojis.values()) == ["R7", "party_parrot", *NAMES]
    assert NAMES[:60] == [f"{colour}{n}_ep1" for colour in "RYGBPO" for n in range(1, 11)]
    await on_loopback.restart()
    await party.play(moves=2)
    await asyncio.sleep(700)
    assert style_of(party.panel_to_move()) == "faces"
    assert discord.counters.requests["create_emoji"] == len(NAMES)


async def test_deleted_faces_cost_no_move_and_come_back(on_loopback):
    discord, party = on_loopback.discord, await on_loopback.game()
    await party.play(moves=1)
    discord.emojis.clear()
    await party.play(moves=2)
    assert [click.accepted for click in party.clicks] == [True] * 3
    assert style_of(party.panel_to_move()) == "symbols"
    await discord.until(lambda: len(discord.emojis) == len(NAMES), 200)
    await party.play(moves=1)
    await on_loopback.settle(party)
    assert style_of(party.panel_to_move()) == "faces"


async def test_a_refused_upload_is_logged_once_and_not_hammered(empty_venue, caplog):
    on_loopback, discord = empty_venue, empty_venue.discord
    discord.emojis.clear()
    on_loopback.refuse("create_emoji", Refusal.TOO_MANY_EMOJIS)
    await on_loopback.start()
    party = await on_loopback.game()
    await asyncio.sleep(700 + A_WHILE)
    assert style_of(party.panel_to_move()) == "symbols"
    assert discord.counters.requests["create_emoji"] == 1
    assert caplog.text.count("Card faces could not be uploaded") == 1

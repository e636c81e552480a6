"""A host's first fault on the live service must be readable from the log."""

from tests.loopback import Refusal


def lines_with(caplog, words):
    return [line for line in caplog.messages if words in line]


async def test_refused_edits_of_panels_are_logged_once_with_code_and_field(
    on_loopback, caplog, errors_logged
):
    party = await on_loopback.game()
    on_loopback.refuse("token_edit", Refusal.INVALID_FORM_BODY, field="components.1.accent_color")
    await party.play(moves=10)
    assert on_loopback.discord.counters.errors[50035] > 1
    [line] = errors_logged()
    for words in ("panel", "50035", "components.1.accent_color"):
        assert words in line


async def test_dead_tokens_are_logged_once(on_loopback, caplog):
    party = await on_loopback.game()
    on_loopback.refuse("token_edit", Refusal.UNKNOWN_WEBHOOK)
    await party.play(moves=10)
    assert on_loopback.discord.counters.errors[10015] > 1
    assert len(lines_with(caplog, "10015")) == 1


async def test_refused_pictures_are_logged_once_with_code_and_field(on_loopback, caplog):
    field = "components.1.items.0.media.url"
    on_loopback.refuse("edit", Refusal.INVALID_FORM_BODY, lambda call: call.draft.uploads, field)
    for _ in range(2):
        party = await on_loopback.game(channel=on_loopback.discord.channel(on_loopback.guild))
        await on_loopback.settle(party)
        assert not party.board().files
    [line] = lines_with(caplog, "50035")
    assert "picture" in line
    assert field in line


async def test_a_refused_bot_token_is_logged_once(on_loopback, caplog):
    for _ in range(2):
        channel = on_loopback.discord.channel(on_loopback.guild)
        channel.shuts_bot_out = True
        await on_loopback.game(channel=channel)
    [line] = lines_with(caplog, "50001")
    assert "interactions" in line

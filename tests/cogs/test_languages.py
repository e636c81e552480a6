import pytest


async def test_each_panel_follows_its_reader_and_the_board_follows_the_opener(on_simcord):
    on_simcord.locales = {on_simcord.ann.id: "ja", on_simcord.cy.id: "pt-BR"}
    await on_simcord.begin(3)
    await on_simcord.finish_turn()
    await on_simcord.restart()
    await on_simcord.finish_turn()
    assert "の番" in on_simcord.board().text
    assert "手札 " in on_simcord.panel(on_simcord.ann).text
    assert "hand " in on_simcord.panel(on_simcord.bo).text
    assert "hand " in on_simcord.panel(on_simcord.cy).text
    await on_simcord.finish()
    assert "勝ち" in on_simcord.public()[-1].text


@pytest.mark.parametrize(
    ("option", "setting", "opener", "expected"),
    [("en", "ja", "ja", "en"), (None, "ja", "en-GB", "ja"), (None, None, "fr", "en")],
)
async def test_the_option_beats_the_setting_which_beats_the_opener(
    on_simcord, option, setting, opener, expected
):
    if setting:
        menu = await on_simcord.slash(on_simcord.moderator, "settings")
        await on_simcord.use(on_simcord.moderator, menu, f"default:language:{setting}")
    on_simcord.locales = {on_simcord.ann.id: opener}
    await on_simcord.slash(on_simcord.ann, "easypeasy", **({"language": option} if option else {}))
    assert (await on_simcord.state()).table.options.language == expected


@pytest.mark.parametrize("name", ["@everyone", "<@1>", "**a** _b_", "`x`||y||", "# [a](b)"])
async def test_a_name_stays_text(on_simcord, name):
    on_simcord.people[0] = on_simcord.guild.add_member(on_simcord.env.create_user(name))
    await on_simcord.begin()
    await on_simcord.finish()
    for message in on_simcord.public():
        assert name not in message.text
        assert message.pinged == []
    for call in on_simcord.env.http_requests:
        body = (call.json or {}).get("data", call.json) if isinstance(call.json, dict) else None
        if body and "components" in body:
            assert body["allowed_mentions"] == {"parse": []}

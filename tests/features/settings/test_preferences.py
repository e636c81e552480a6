def has_faces(message):
    return "<:" in str(message.components)


def has_symbols(message):
    shown = (part.get("content") or part.get("label") or "" for part in message.parts)
    return "\u2060" in "".join(shown)


async def test_symbols_and_a_language_are_a_persons_own_and_show_at_once(on_simcord):
    await on_simcord.begin()
    menu = await on_simcord.slash(on_simcord.ann, "preferences")
    menu = await on_simcord.press(on_simcord.ann, menu, "Cards: plain symbols, for screen readers")
    assert "個人設定" in (await on_simcord.press(on_simcord.ann, menu, "Language: 日本語")).text
    for _ in range(2):
        own, other = on_simcord.panel(on_simcord.ann), on_simcord.panel(on_simcord.bo)
        assert (has_faces(own), has_symbols(own), "手札" in own.text) == (False, True, True)
        assert (has_faces(other), has_symbols(other), "手札" in other.text) == (True, False, False)
        assert (has_faces(on_simcord.board()), "手札" in on_simcord.board().text) == (True, False)
        await on_simcord.restart()
        await on_simcord.finish_turn()


async def test_forget_me_covers_them(on_simcord):
    menu = await on_simcord.slash(on_simcord.ann, "preferences")
    await on_simcord.press(on_simcord.ann, menu, "Language: 日本語")
    await on_simcord.confirmed(on_simcord.ann, "forget-me")
    assert on_simcord.sql("SELECT * FROM preferences") == []
    assert "Your preferences" in (await on_simcord.slash(on_simcord.ann, "preferences")).text
    await on_simcord.wait(60)
    files = on_simcord.database.parent.glob("games.db*")
    assert not any(on_simcord.ann.id.to_bytes(8) in each.read_bytes() for each in files)

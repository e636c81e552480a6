"""Requests that arrive together are neither lost nor granted twice."""


async def test_a_double_click_begins_one_attempt_at_the_daily_deal(on_simcord):
    message = await on_simcord.slash(on_simcord.ann, "help")
    clicks = [on_simcord.begin_click(on_simcord.ann, message, "daily") for _ in range(2)]
    await on_simcord.env.settle()
    assert all(click.responded for click in clicks)
    assert on_simcord.sql("SELECT count(*) FROM tables") == [(1,)]
    assert on_simcord.panel(on_simcord.ann).moves


async def test_everyone_who_joins_a_tournament_at_the_same_moment_is_in_it(on_simcord):
    await on_simcord.slash(on_simcord.moderator, "tournament")
    [sign_up] = on_simcord.public()
    for person in on_simcord.people:
        on_simcord.begin_click(person, sign_up, sign_up.action("enter"))
    await on_simcord.env.settle()
    listed = on_simcord.current(sign_up).text
    assert [person.name for person in on_simcord.people if person.name not in listed] == []

"""Requests that arrive together are neither lost nor granted twice."""


async def test_a_double_click_begins_one_attempt_at_the_daily_deal(world):
    message = await world.slash(world.ann, "help")
    clicks = [world.begin_click(world.ann, message, "daily") for _ in range(2)]
    await world.env.settle()
    assert all(click.responded for click in clicks)
    assert world.sql("SELECT count(*) FROM tables") == [(1,)]
    assert world.panel(world.ann).moves


async def test_everyone_who_joins_a_tournament_at_the_same_moment_is_in_it(world):
    await world.slash(world.moderator, "tournament")
    [sign_up] = world.public()
    for person in world.people:
        world.begin_click(person, sign_up, sign_up.action("enter"))
    await world.env.settle()
    listed = world.current(sign_up).text
    assert [person.name for person in world.people if person.name not in listed] == []

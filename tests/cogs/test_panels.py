import asyncio

import pytest
from msgspec.structs import replace

from bot.engine.state import Phase
from bot.infra.text.catalogue import language
from bot.infra.text.symbols import cards_text
from bot.table_ui.screens.panel import panel
from tests.loopback.messages import walk


def plain(text):
    return text.replace("\u2060", "")


async def hand_of(world, person):
    return plain(cards_text((await world.state()).scene(person.id).view.hand))


async def assert_all_true(world, people):
    state = await world.state()
    for person in people:
        wanted = walk(panel(language(), state.scene(person.id)).items)
        text = "\n".join(item["content"] for item in wanted if "content" in item)
        assert world.panel(person).text == plain(text)


async def waiting_player(world):
    return world.bo if await world.on_turn() is world.ann else world.ann


async def test_a_click_is_answered_with_one_call_and_refreshes_the_other_panels(world):
    people = await world.begin(3)
    calls = len(world.env.http_requests)
    await world.move()
    first, *others = world.env.http_requests[calls:]
    assert (first.path.endswith("/callback"), first.json["type"]) == (True, 7)
    assert sorted(call.path.split("/")[1] for call in others) == ["channels", *["webhooks"] * 2]
    await assert_all_true(world, people)


@pytest.mark.parametrize("peek", [False, True])
async def test_own_face_down_cards_show_only_under_peek(world, peek):
    await world.begin(2, peek=peek)
    _, _, row = (line for line in world.panel(world.ann).text.splitlines() if "## " in line)
    assert row.count("(?)") == (0 if peek else 2)
    assert world.board().text.count("(?)") == 4


async def test_a_seat_has_one_live_panel(world):
    await world.begin()
    first = world.panel(world.ann)
    second = await world.slash(world.ann, "hand")
    third = await world.press(world.ann, world.board(), "My hand")
    assert len({first.id, second.id, third.id}) == 3
    assert [message.id for message in world.private(world.ann)] == [third.id]


async def test_a_double_click_makes_one_move(world):
    people = await world.begin()
    person = await world.on_turn()
    shown = world.panel(person)
    for _ in range(2):
        world.begin_click(person, shown, shown.moves["up"])
    await world.env.settle()
    assert (await world.state()).game.move_number == 1
    assert "moved on" in world.panel(person).text
    await world.move()
    await assert_all_true(world, people)


async def test_a_click_on_an_old_panel_changes_nothing_and_shows_the_present(world):
    await world.begin()
    person = await world.on_turn()
    await world.move()
    old = world.panel(person)
    await world.use(person, old, old.moves["draw"])
    before = await world.state()
    answer = await world.use(person, old, old.moves["draw"])
    assert await world.state() == before
    assert "moved on" in answer.text
    assert await hand_of(world, person) in answer.text


async def test_clicks_out_of_turn_and_from_bystanders_change_nothing(world):
    await world.begin()
    before, waiting = await world.state(), await waiting_player(world)
    control = world.panel(await world.on_turn()).moves["up"]
    assert "not your turn" in (await world.use(waiting, world.panel(waiting), control)).text
    answer = await world.use(world.cy, world.board(), control)
    assert answer.is_private
    assert "no seat" in answer.text
    assert "'s turn" in answer.text
    assert "## ✋" not in answer.text
    assert await world.state() == before


async def test_forged_controls_change_nothing_and_reveal_nothing(world):
    elsewhere = world.guild.create_text_channel("elsewhere")
    await world.begin(channel=elsewhere)
    await world.begin()
    before = [await world.state(), await world.state(elsewhere)]
    here, there = (state.table.id for state in before)
    forged = [
        *("", ":", "move", "hand", "pick:x", "nonsense:1", f"hand:{here}:1", "hand:' OR 1=1 --"),
        *(
            f"move:{here}:{rest}"
            for rest in ("0", "0:", "0:R99>L", "-1:up", "٠:up", "9" * 30 + ":up")
        ),
        *(f"move:{here}:0:{move}" for move in ("R1>L", "flip1", "end", "draw")),
        *(f"{action}:{there}" for action in ("hand", "refresh", "log", "quit", "abort", "more")),
        *(f"move:{there}:0:up", f"hint:{there}:0", "hand:000000000000"),
        *(f"record:{here}", f"step:{here}:1:0", f"review:{here}", f"abort:{here}"),
        *(f"option:{here}:{rest}" for rest in ("peek:on", "id:x", "length:9", "__class__:on")),
        *("default:hints:off", "channels", "page:..", "lesson:99:up", "ranks:-1"),
    ]
    for person in (world.ann, world.bo, world.cy):
        for control in forged:
            answer = await world.use(person, world.board(), control)
            assert answer.is_private
            assert not answer.files
            for other in {world.ann, world.bo} - {person}:
                assert await hand_of(world, other) not in answer.text
        for values in ([], ["a", "b"], ["move"], [f"move:{there}:0:up"]):
            assert (await world.use(person, world.board(), "pick:L0", values)).is_private
    assert [await world.state(), await world.state(elsewhere)] == before


@pytest.mark.parametrize("deferred", [False, True])
@pytest.mark.parametrize("action", ["hand", "refresh", "join", "quit"])
async def test_a_button_on_the_board_never_puts_a_hand_there(world, monkeypatch, deferred, action):
    await world.begin(3)
    board = world.board()
    if deferred:
        slow_down(world, monkeypatch)
    calls = len(world.env.http_requests)
    table_id = (await world.state()).table.id
    answer = await world.use(world.ann, board, f"{action}:{table_id}")
    callback = next(c for c in world.env.http_requests[calls:] if c.path.endswith("/callback"))
    assert callback.json["type"] == (5 if deferred else 4)
    assert answer.is_private
    assert await hand_of(world, world.ann) in answer.text
    assert all("## ✋" not in message.text for message in world.public())


def slow_down(world, monkeypatch):
    """Every answer takes longer than the bot allows before deferring."""
    world.bot.timing = replace(world.bot.timing, defer_after=0)

    def slowly(method):
        async def call(*arguments, **options):
            await asyncio.sleep(0.01)
            return await method(*arguments, **options)

        return call

    for name in ("get", "open"):
        monkeypatch.setattr(world.bot.tables, name, slowly(getattr(world.bot.tables, name)))


async def test_a_deferred_move_updates_its_own_panel(world, monkeypatch):
    people = await world.begin()
    slow_down(world, monkeypatch)
    clicked = world.panel(await world.on_turn())
    calls = len(world.env.http_requests)
    assert (await world.move()).id == clicked.id
    assert world.env.http_requests[calls].json["type"] == 6
    await world.finish_turn()
    await assert_all_true(world, people)


async def test_a_deferred_easypeasy_still_gets_its_board(world, monkeypatch):
    slow_down(world, monkeypatch)
    assert (await world.slash(world.ann, "easypeasy")).is_private
    assert "Ann (host)" in world.board().text


async def test_a_panel_buried_by_chat_comes_back_when_its_turn_does(world):
    await world.begin()
    mover, waiting = await world.on_turn(), await waiting_player(world)
    old = {person: world.panel(person).id for person in (mover, waiting)}
    for _ in range(3):
        await world.cy.send(world.channel, "hello")
    await world.move()
    assert {person: world.panel(person).id for person in old} == old
    await world.finish_turn()
    [fresh] = world.private(waiting)
    assert fresh.id == max(world.backend.messages[world.channel.id])
    assert fresh.moves
    await world.finish_turn()
    await assert_all_true(world, old)


async def test_the_starter_finds_their_panel_below_the_score_sheet(world):
    await world.begin(3)
    await world.play_until(lambda state: state.game.results)
    sheet, starter = world.public()[-1], await world.on_turn()
    assert "My hand" in sheet.controls.values()
    assert world.panel(starter).id > sheet.id
    assert "ended round 1" in world.panel(starter).text


async def test_a_panel_says_when_it_pauses_and_refresh_wakes_it(world):
    people = await world.begin(pace="untimed")
    waiting = await waiting_player(world)
    await world.wait(15 * 60)
    assert all("stopped updating" in world.panel(person).text for person in people)
    assert world.sql("SELECT * FROM panels") == []
    await world.move()
    assert "stopped updating" in world.panel(waiting).text
    await world.press(waiting, world.panel(waiting), "🔄 Refresh")
    await world.move()
    await assert_all_true(world, people)


async def test_more_offers_the_rounds_log(world):
    await world.begin()
    starter = await world.on_turn()
    await world.slash(starter, "play", move="down")
    more = await world.press(world.cy, world.board(), "More…")
    log = await world.press(world.cy, more, "This round's moves")
    assert f"{starter.name}: pointed the arrow ⬇️" in log.text


async def test_typed_moves_that_fail_say_why_in_private(world):
    await world.begin()
    person = await world.on_turn()
    assert "Point the arrow first" in (await world.slash(person, "play", move="draw")).text
    assert (
        "not your turn" in (await world.slash(await waiting_player(world), "play", move="up")).text
    )

    def too_low(state):
        view = state.scene(state.person_on_turn).view
        is_up = view.phase is Phase.TURN and view.arrow == "up"
        return is_up and view.hand[0].value < view.left[-1].value

    await world.play_until(too_low)
    before, person = await world.state(), await world.on_turn()
    view = before.scene(person.id).view
    answer = await world.slash(person, "play", move=f"{view.hand[0]} left")
    assert answer.is_private
    assert f"the arrow is UP and the left pile shows {view.left[-1].value}" in answer.text
    assert "cannot read" in (await world.slash(person, "play", move="@everyone")).text
    assert await world.state() == before


async def test_autocomplete_offers_nothing_to_those_not_on_turn(world):
    assert await world.ann.autocomplete(world.channel, "play", "move", "") == []
    await world.begin()
    for person in (await waiting_player(world), world.cy):
        assert await person.autocomplete(world.channel, "play", "move", "") == []


async def test_a_large_hand_moves_through_a_menu(world):
    await world.begin()
    while True:
        person = await world.on_turn()
        shown = world.panel(person)
        if options := [option for part in shown.parts for option in part.get("options", ())]:
            break
        await world.use(person, shown, list(shown.moves.values())[-1])  # Draw wherever possible.
    control = options[0]["value"]
    assert (await world.use(person, shown, control)).id == shown.id
    [(stored,)] = world.sql("SELECT move FROM moves ORDER BY number DESC LIMIT 1")
    assert control.endswith(f":{stored}")

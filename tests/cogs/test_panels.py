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


async def hand_of(on_simcord, person):
    return plain(cards_text((await on_simcord.state()).scene(person.id).view.hand))


async def assert_all_true(on_simcord, people):
    state = await on_simcord.state()
    for person in people:
        wanted = walk(panel(language(), state.scene(person.id)).items)
        text = "\n".join(item["content"] for item in wanted if "content" in item)
        assert on_simcord.panel(person).text == plain(text)


async def waiting_player(on_simcord):
    return on_simcord.bo if await on_simcord.on_turn() is on_simcord.ann else on_simcord.ann


async def test_a_click_is_answered_with_one_call_and_refreshes_the_other_panels(on_simcord):
    people = await on_simcord.begin(3)
    calls = len(on_simcord.env.http_requests)
    await on_simcord.move()
    first, *others = on_simcord.env.http_requests[calls:]
    assert (first.path.endswith("/callback"), first.json["type"]) == (True, 7)
    assert sorted(call.path.split("/")[1] for call in others) == ["channels", *["webhooks"] * 2]
    await assert_all_true(on_simcord, people)


@pytest.mark.parametrize("peek", [False, True])
async def test_own_face_down_cards_show_only_under_peek(on_simcord, peek):
    await on_simcord.begin(2, peek=peek)
    _, _, row = (
        line for line in on_simcord.panel(on_simcord.ann).text.splitlines() if "## " in line
    )
    assert row.count("(?)") == (0 if peek else 2)
    assert on_simcord.board().text.count("(?)") == 4


async def test_a_seat_has_one_live_panel(on_simcord):
    await on_simcord.begin()
    first = on_simcord.panel(on_simcord.ann)
    second = await on_simcord.slash(on_simcord.ann, "hand")
    third = await on_simcord.press(on_simcord.ann, on_simcord.board(), "My hand")
    assert len({first.id, second.id, third.id}) == 3
    assert [message.id for message in on_simcord.private(on_simcord.ann)] == [third.id]


async def test_a_double_click_makes_one_move(on_simcord):
    people = await on_simcord.begin()
    person = await on_simcord.on_turn()
    shown = on_simcord.panel(person)
    for _ in range(2):
        on_simcord.begin_click(person, shown, shown.moves["up"])
    await on_simcord.env.settle()
    assert (await on_simcord.state()).game.move_number == 1
    assert "moved on" in on_simcord.panel(person).text
    await on_simcord.move()
    await assert_all_true(on_simcord, people)


async def test_a_click_on_an_old_panel_changes_nothing_and_shows_the_present(on_simcord):
    await on_simcord.begin()
    person = await on_simcord.on_turn()
    await on_simcord.move()
    old = on_simcord.panel(person)
    await on_simcord.use(person, old, old.moves["draw"])
    before = await on_simcord.state()
    answer = await on_simcord.use(person, old, old.moves["draw"])
    assert await on_simcord.state() == before
    assert "moved on" in answer.text
    assert await hand_of(on_simcord, person) in answer.text


async def test_clicks_out_of_turn_and_from_bystanders_change_nothing(on_simcord):
    await on_simcord.begin()
    before, waiting = await on_simcord.state(), await waiting_player(on_simcord)
    control = on_simcord.panel(await on_simcord.on_turn()).moves["up"]
    assert (
        "not your turn" in (await on_simcord.use(waiting, on_simcord.panel(waiting), control)).text
    )
    answer = await on_simcord.use(on_simcord.cy, on_simcord.board(), control)
    assert answer.is_private
    assert "no seat" in answer.text
    assert "'s turn" in answer.text
    assert "## ✋" not in answer.text
    assert await on_simcord.state() == before


async def test_forged_controls_change_nothing_and_reveal_nothing(on_simcord):
    elsewhere = on_simcord.guild.create_text_channel("elsewhere")
    dana, eli = on_simcord.people[3:5]  # A player could play their own game from any channel.
    for person, command in ((dana, "easypeasy"), (eli, "join"), (dana, "start")):
        await on_simcord.slash(person, command, elsewhere)
    await on_simcord.begin()
    before = [await on_simcord.state(), await on_simcord.state(elsewhere)]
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
    for person in (on_simcord.ann, on_simcord.bo, on_simcord.cy):
        for control in forged:
            answer = await on_simcord.use(person, on_simcord.board(), control)
            assert answer.is_private
            assert not answer.files
            for other in {on_simcord.ann, on_simcord.bo} - {person}:
                assert await hand_of(on_simcord, other) not in answer.text
        for values in ([], ["a", "b"], ["move"], [f"move:{there}:0:up"]):
            assert (await on_simcord.use(person, on_simcord.board(), "pick:L0", values)).is_private
    assert [await on_simcord.state(), await on_simcord.state(elsewhere)] == before


@pytest.mark.parametrize("deferred", [False, True])
@pytest.mark.parametrize("action", ["hand", "refresh", "join", "resume"])
async def test_a_button_on_the_board_never_puts_a_hand_there(
    on_simcord, monkeypatch, deferred, action
):
    await on_simcord.begin(3)
    board = on_simcord.board()
    if deferred:
        slow_down(on_simcord, monkeypatch)
    calls = len(on_simcord.env.http_requests)
    table_id = (await on_simcord.state()).table.id
    answer = await on_simcord.use(on_simcord.ann, board, f"{action}:{table_id}")
    callback = next(c for c in on_simcord.env.http_requests[calls:] if c.path.endswith("/callback"))
    assert callback.json["type"] == (5 if deferred else 4)
    assert answer.is_private
    assert await hand_of(on_simcord, on_simcord.ann) in answer.text
    assert all("## ✋" not in message.text for message in on_simcord.public())


def slow_down(on_simcord, monkeypatch):
    """Every answer takes longer than the bot allows before deferring."""
    on_simcord.bot.timing = replace(on_simcord.bot.timing, defer_after=0)

    def slowly(method):
        async def call(*arguments, **options):
            await asyncio.sleep(0.01)
            return await method(*arguments, **options)

        return call

    for name in ("get", "open_lobby"):
        monkeypatch.setattr(
            on_simcord.bot.tables, name, slowly(getattr(on_simcord.bot.tables, name))
        )


async def test_a_deferred_move_updates_its_own_panel(on_simcord, monkeypatch):
    people = await on_simcord.begin()
    slow_down(on_simcord, monkeypatch)
    clicked = on_simcord.panel(await on_simcord.on_turn())
    calls = len(on_simcord.env.http_requests)
    assert (await on_simcord.move()).id == clicked.id
    assert on_simcord.env.http_requests[calls].json["type"] == 6
    await on_simcord.finish_turn()
    await assert_all_true(on_simcord, people)


async def test_a_deferred_easypeasy_still_gets_its_board(on_simcord, monkeypatch):
    slow_down(on_simcord, monkeypatch)
    assert (await on_simcord.slash(on_simcord.ann, "easypeasy")).is_private
    assert "Ann (host)" in on_simcord.board().text


async def test_no_panel_is_sent_again_for_chat_or_a_rounds_end(on_simcord):
    people = await on_simcord.begin(3)
    old = {person: [each.id for each in on_simcord.private(person)] for person in people}
    for _ in range(20):
        await on_simcord.cy.send(on_simcord.channel, "hello")
    await on_simcord.play_until(lambda state: state.game.results)
    await on_simcord.finish_turn()
    assert {person: [each.id for each in on_simcord.private(person)] for person in old} == old


async def test_a_panel_says_when_it_pauses_and_refresh_wakes_it(on_simcord):
    people = await on_simcord.begin(pace="untimed")
    waiting = await waiting_player(on_simcord)
    await on_simcord.wait(15 * 60)
    assert all("stopped updating" in on_simcord.panel(person).text for person in people)
    assert on_simcord.sql("SELECT * FROM panels") == []
    await on_simcord.move()
    assert "stopped updating" in on_simcord.panel(waiting).text
    await on_simcord.press(waiting, on_simcord.panel(waiting), "🔄 Refresh")
    await on_simcord.move()
    await assert_all_true(on_simcord, people)


async def test_more_offers_the_rounds_log(on_simcord):
    await on_simcord.begin()
    starter = await on_simcord.on_turn()
    await on_simcord.slash(starter, "play", move="down")
    more = await on_simcord.press(on_simcord.cy, on_simcord.board(), "More…")
    log = await on_simcord.press(on_simcord.cy, more, "The latest moves")
    assert f"{starter.name}: pointed the arrow ⬇️" in log.text


async def test_typed_moves_that_fail_say_why_in_private(on_simcord):
    await on_simcord.begin()
    person = await on_simcord.on_turn()
    assert "Point the arrow first" in (await on_simcord.slash(person, "play", move="draw")).text
    assert (
        "not your turn"
        in (await on_simcord.slash(await waiting_player(on_simcord), "play", move="up")).text
    )

    def too_low(state):
        view = state.scene(state.person_on_turn).view
        is_up = view.phase is Phase.TURN and view.arrow == "up"
        return is_up and view.hand[0].value < view.left[-1].value

    await on_simcord.play_until(too_low)
    before, person = await on_simcord.state(), await on_simcord.on_turn()
    view = before.scene(person.id).view
    answer = await on_simcord.slash(person, "play", move=f"{view.hand[0]} left")
    assert answer.is_private
    assert f"the arrow is UP and the left pile shows {view.left[-1].value}" in answer.text
    assert "cannot read" in (await on_simcord.slash(person, "play", move="@everyone")).text
    assert await on_simcord.state() == before


async def test_autocomplete_offers_nothing_to_those_not_on_turn(on_simcord):
    assert await on_simcord.ann.autocomplete(on_simcord.channel, "play", "move", "") == []
    await on_simcord.begin()
    for person in (await waiting_player(on_simcord), on_simcord.cy):
        assert await person.autocomplete(on_simcord.channel, "play", "move", "") == []


async def test_a_large_hand_moves_through_a_menu(on_simcord):
    await on_simcord.begin()
    while True:
        person = await on_simcord.on_turn()
        shown = on_simcord.panel(person)
        if options := [option for part in shown.parts for option in part.get("options", ())]:
            break
        await on_simcord.use(
            person, shown, list(shown.moves.values())[-1]
        )  # Draw wherever possible.
    control = options[0]["value"]
    assert (await on_simcord.use(person, shown, control)).id == shown.id
    [(stored,)] = on_simcord.sql("SELECT move FROM moves ORDER BY number DESC LIMIT 1")
    assert control.endswith(f":{stored}")

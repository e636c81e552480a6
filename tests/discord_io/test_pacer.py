import asyncio

from bot.discord_io import pacer
from bot.discord_io.pacer import Pacer
from bot.infra.background import Background


async def order_of_turns(calls):
    """Capitals are urgent."""
    background = Background()
    turns, order = Pacer(background, gap=0.001), []

    async def call(name):
        await turns.wait(urgent=name.isupper())
        order.append(name)

    await asyncio.gather(*map(call, calls))
    await background.close()
    return "".join(order)


async def test_urgent_calls_go_first_and_each_kind_keeps_its_order():
    assert await order_of_turns("abAcB") == "ABabc"


async def test_a_flood_of_urgent_calls_leaves_boards_a_share():
    assert await order_of_turns("abcABCDEFGHIJ") == "ABCDaEFGHbIJc"


async def test_on_an_overloaded_host_boards_wait_and_urgent_calls_do_not(monkeypatch):
    monkeypatch.setattr(Background, "is_busy", True)
    monkeypatch.setattr(pacer, "BUSY_REST", 3600)
    background, order = Background(), []
    turns = Pacer(background, gap=0.001)
    turns._ordinary_at = asyncio.get_running_loop().time()
    board = asyncio.create_task(turns.wait(urgent=False))
    for _ in range(2 * pacer.URGENT_IN_A_ROW):
        await turns.wait(urgent=True)
        order.append(board.done())
    assert not any(order)
    monkeypatch.setattr(Background, "is_busy", False)
    await board
    await background.close()

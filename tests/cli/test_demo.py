import json
import re
import socket

import aiohttp
import yarl
from typer.testing import CliRunner

from bot.cli.commands import app
from bot.cli.simulation import open_simulation
from bot.infra.text.catalogue import language


async def test_the_demo_opens_on_loopback_ready_for_a_solo_game(errors_logged):
    async with open_simulation("ja") as simulation:
        await simulation.open_solo_lobby()
        ann = simulation.people[0]
        [lobby] = simulation.channel.history(viewer=ann)
        await ann.click(lobby, label="開始")
        await simulation.env.settle()
        [panel] = (each for each in simulation.channel.history(viewer=ann) if each.flags.ephemeral)
        assert simulation.url.startswith("http://127.0.0.1:")
        assert "手札" in str(panel.components)
        assert len(simulation.people) == 6
        assert "<:" in str(panel.components)
        snapshot = await simulation.preview.snapshot()
        assert sum(each["available"] for each in snapshot["assets"].values()) > 8


async def test_the_demos_clock_runs_its_picker_is_translated_and_it_opens_no_thread(errors_logged):
    async with open_simulation("ja") as simulation:
        before, (ann, *_) = simulation.env.now(), simulation.people
        simulation.pages.catch_up(61)
        assert (simulation.env.now() - before).seconds == 61
        listed = simulation.preview._python.command_catalog["entries"]
        assert "イージーピージー" in [each["invocation"] for each in listed]
        await ann.slash(simulation.channel, "easypeasy", thread=True)
        await ann.slash(simulation.channel, "easypeasy", pace="daily")
        assert simulation.channel.threads == []
        assert simulation.env.bot.tables.id_in(simulation.channel.id)


def test_a_taken_port_or_an_unknown_language_is_named(monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)  # Keep pytest's own handlers.
    monkeypatch.setattr("bot.cli.demo.start_logging", lambda *_: None)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(app, ["demo", "--no-browser", "--port", str(port)])
    assert (result.exit_code, f"Port {port} is not free" in result.stderr) == (1, True)
    assert "one of: en, ja" in CliRunner().invoke(app, ["demo", "--language", "xx"]).stderr


async def test_the_page_has_our_controls_in_its_language_and_enter_sends_a_command():
    async with open_simulation("ja") as simulation, aiohttp.ClientSession() as session:
        page = yarl.URL(simulation.url)
        script, drafts = [
            await (await session.get(page.with_path(name))).text()
            for name in ("app.js", "command-drafts.js")
        ]
    [setup] = re.findall(r"^const demo = (.*);$", script, re.MULTILINE)
    say, demo = language("ja"), json.loads(setup)
    assert demo["menus"] == {"Invite to a table": say("menu-invite")}
    used = set(re.findall(r"\bwords\.(\w+)", script.partition(setup)[2]))
    assert demo["words"] == {each: say(f"demo-{each}") for each in used}
    assert "openOptionsOnRender: false };" in drafts

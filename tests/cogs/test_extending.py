"""What docs/architecture.md tells a contributor to do."""

import pkgutil
from types import SimpleNamespace

import pytest

import cogs
from bot.core.cog import Cog, clicked, slash
from bot.discord_io.controls import Control, number
from bot.discord_io.parts import button, notice
from bot.infra.storage import schema
from bot.tables.model.table import Status
from tests.support.host import ROOT, documented, sql, used_database
from tests.support.on_simcord import BotOnSimcord

COUNT = Control[int, str]("count", number, str)
FEATURES = sorted(path.parent.name for path in ROOT.glob("bot/features/*/__init__.py"))


class Counting(Cog):
    @slash("help")
    async def count(self, reply):
        await reply.private(notice("0", [button("More", COUNT(1, "apples"))]))

    @clicked(COUNT)
    async def more(self, reply, number, what):
        await reply.update(notice(f"{number + 1} {what}"))


@pytest.mark.parametrize("missing", [*([each] for each in FEATURES), FEATURES])
async def test_a_game_is_played_without_a_features_cog(
    tmp_path, monkeypatch, errors_logged, missing
):
    names = [f"cogs.{each}" for each in missing]
    kept = [each for each in pkgutil.iter_modules(cogs.__path__, "cogs.") if each.name not in names]
    monkeypatch.setattr("bot.app.pkgutil", SimpleNamespace(iter_modules=lambda *_: kept))
    async with BotOnSimcord(tmp_path / "games.db") as on_simcord:
        with on_simcord.env.time_context():
            assert len(on_simcord.bot.cogs) == len(list(ROOT.glob("cogs/[a-z]*.py"))) - len(missing)
            await on_simcord.begin()
            await on_simcord.move()
            assert (await on_simcord.finish()).table.status is Status.FINISHED
            assert "wins!" in on_simcord.public()[-1].text


async def test_a_cog_can_bring_its_own_command_and_control(on_simcord):
    await on_simcord.bot.remove_cog("Learning")
    await on_simcord.bot.add_cog(Counting(on_simcord.bot))
    first = await on_simcord.slash(on_simcord.ann, "help")
    second = await on_simcord.press(on_simcord.ann, first, "More")
    assert (second.id, second.text) == (first.id, "2 apples")


async def test_every_table_of_the_database_can_get_a_column(tmp_path, monkeypatch, errors_logged):
    path = used_database(tmp_path / "games.db")
    ours = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"
    names = [name for (name,) in sql(path, ours)]
    scripts = [*schema.migrations(), "".join(f"ALTER TABLE {n} ADD COLUMN extra;" for n in names)]
    monkeypatch.setattr(schema, "migrations", lambda: scripts)
    async with BotOnSimcord(tmp_path / "new.db") as on_simcord:
        with on_simcord.env.time_context():
            await on_simcord.begin()
            await on_simcord.move()
            await on_simcord.restart()
            assert (await on_simcord.finish()).table.status is Status.FINISHED
            assert "1 game" in (await on_simcord.slash(on_simcord.ann, "stats")).text
            assert "Ann" in (await on_simcord.slash(on_simcord.ann, "leaderboard")).text
        assert on_simcord.sql("SELECT extra FROM results") == [(None,), (None,)]


async def test_the_example_of_a_test_passes(on_simcord):
    example = {}
    exec(documented("architecture.md", "Writing a test", "python"), example)
    await example["test_a_leaver_is_marked_in_the_result"](on_simcord)

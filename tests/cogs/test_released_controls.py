"""Old messages keep their buttons, so every id that a release gave out keeps its meaning."""

import re
import sys
from datetime import date

import pytest

from bot.discord_io.controls import Control
from bot.engine.moves import parse_move

TABLE = "0123456789ab"
RELEASED = {
    f"join:{TABLE}": ("Lobby.join", TABLE),
    f"start:{TABLE}": ("Lobby.start", TABLE),
    f"solo:{TABLE}": ("Lobby.start_solo", TABLE),
    f"add-computer:{TABLE}": ("Lobby.add_computer", TABLE),
    f"remove-computer:{TABLE}": ("Lobby.remove_computer", TABLE),
    f"options:{TABLE}": ("Lobby.show_options", TABLE),
    f"option:{TABLE}:pace:fast": ("Lobby.set_option", TABLE, "pace", "fast"),
    f"rematch:{TABLE}": ("Opening.rematch", TABLE),
    f"hand:{TABLE}": ("Playing.hand", TABLE),
    f"refresh:{TABLE}": ("Playing.refresh", TABLE),
    f"move:{TABLE}:12:R7>L": ("Playing.move", TABLE, 12, parse_move("R7>L")),
    f"next-round:{TABLE}:2": ("Playing.next_round", TABLE, 2),
    f"hint:{TABLE}:12": ("Playing.hint", TABLE, 12),
    f"more:{TABLE}": ("AroundTheBoard.more", TABLE),
    f"log:{TABLE}": ("AroundTheBoard.log", TABLE),
    f"board:{TABLE}": ("AroundTheBoard.bring_down", TABLE),
    "thread:1,3-rounds": ("Opening.open_in_thread", "1,3-rounds"),
    f"displace:{TABLE}:1,3-rounds": ("Opening.make_way", TABLE, "1,3-rounds"),
    f"take-win:{TABLE}": ("Stops.take_win", TABLE),
    f"play-on:{TABLE}": ("Stops.play_on", TABLE),
    f"hand-over:{TABLE}:12": ("Stops.start_clock", TABLE, 12),
    f"draft-zones:{TABLE}": ("SignUps.ask_for_zone", TABLE),
    f"draft-offset:{TABLE}:-300": ("SignUps.choose_offset", TABLE, -300),
    f"draft-zone:{TABLE}:Asia/Tokyo": ("SignUps.choose_zone", TABLE, "Asia/Tokyo"),
    f"draft-hour:{TABLE}:1800000000": ("SignUps.choose_hour", TABLE, 1800000000),
    f"draft-open:{TABLE}:1800000000": ("SignUps.open_draft", TABLE, 1800000000),
    "settings": ("SettingsCommands.back",),
    "zone:Asia/Tokyo": ("SettingsCommands.set_zone", "Asia/Tokyo"),
    f"resume:{TABLE}": ("Stops.resume", TABLE),
    f"pause:{TABLE}": ("Stops.pause", TABLE),
    f"agree-off:{TABLE}": ("Stops.call_off", TABLE),
    f"turn-a-day:{TABLE}": ("Stops.slow_down", TABLE),
    f"decline:{TABLE}": ("Opponents.decline", TABLE),
    f"accept-offer:{TABLE}:2": ("Stops.accept", TABLE, 2),
    f"drop-offer:{TABLE}:2": ("Stops.drop", TABLE, 2),
    f"league-game:{TABLE}:2": ("LeagueCommands.play", TABLE, 2),
    f"begin-game:{TABLE}:2": ("SignUps.begin_game", TABLE, 2),
    f"league-page:{TABLE}:2": ("LeagueCommands.page", TABLE, 2),
    f"league-result:{TABLE}:2": ("LeagueCommands.result", TABLE, 2),
    f"league-next:{TABLE}": ("LeagueCommands.next_league", TABLE),
    f"league-repeat:{TABLE}:False": ("LeagueCommands.set_repeat", TABLE, False),
    f"practise:{TABLE}:drawing": ("History.practise", TABLE, "drawing"),
    f"compare-game:{TABLE}": ("History.compare", TABLE),
    f"compare-other:{TABLE}:2": ("History.compare_other", TABLE, 2),
    "week:2026-01-05": ("Statistics.week", date(2026, 1, 5)),
    "mornings-here": ("SettingsCommands.mornings_here",),
    f"onward:{TABLE}": ("TournamentCommands.onward", TABLE),
    "daily-of:2026-12-31": ("Daily.daily_of", date(2026, 12, 31)),
    "post-day:2026-12-31": ("Statistics.post_day", date(2026, 12, 31)),
    f"uninvite:{TABLE}:7": ("Opponents.withdraw", TABLE, 7),
    f"block:{TABLE}": ("Opponents.block", TABLE),
    "unblock:7": ("SettingsCommands.unblock", 7),
    f"decline-duel:{TABLE}": ("ChallengeCommands.decline", TABLE),
    f"withdraw-challenge:{TABLE}": ("ChallengeCommands.withdraw", TABLE),
    f"resume-all:{TABLE}": ("TournamentCommands.resume", TABLE),
    f"unseat:{TABLE}:7": ("Leaving.unseat", TABLE, 7),
    f"leave:{TABLE}": ("Leaving.leave", TABLE),
    f"end:{TABLE}": ("Leaving.end", TABLE),
    "cancel": ("Leaving.cancel",),
    "forget": ("Privacy.forget",),
    "history": ("History.last_game",),
    f"record:{TABLE}": ("History.record", TABLE),
    f"step:{TABLE}:0:": ("History.step", TABLE, 0, ""),
    f"step:{TABLE}:41:2": ("History.step", TABLE, 41, "2"),
    f"review:{TABLE}": ("History.review", TABLE),
    f"review-again:{TABLE}": ("History.back_to_review", TABLE),
    f"puzzle:{TABLE}:9": ("History.puzzle", TABLE, 9),
    f"try:{TABLE}:9:draw": ("History.try_move", TABLE, 9, parse_move("draw")),
    f"next-level:{TABLE}": ("Opening.next_level", TABLE),
    f"game-of:7:{TABLE}": ("History.game_of", 7, TABLE),
    f"copy:{TABLE}:2": ("AroundTheBoard.private_copy", TABLE, 2),
    "play": ("Opening.play",),
    "daily": ("Daily.daily",),
    f"daily-result:{TABLE}": ("Daily.daily_result", TABLE),
    f"share:{TABLE}": ("Daily.share", TABLE),
    "games:2": ("Games.show", 2),
    f"open-game:{TABLE}": ("Games.open", TABLE),
    f"sit-down:{TABLE}": ("Games.sit_down", TABLE),
    f"next-game:{TABLE}": ("Games.next_game", TABLE),
    f"call:{TABLE}": ("Opponents.call_players", TABLE),
    "ranks-of:2026-01:2": ("Statistics.ranks_of", "2026-01", 2),
    "post-ranks:daily": ("Statistics.post", "daily"),
    "export:all": ("Statistics.export", "all"),
    "community": ("SettingsCommands.community",),
    "news:mornings:on": ("SettingsCommands.set_news", "mornings", "on"),
    "news-channel": ("SettingsCommands.set_news_channel",),
    "call-role": ("SettingsCommands.set_call_role",),
    f"enter:{TABLE}": ("SignUps.enter", TABLE),
    f"withdraw:{TABLE}": ("SignUps.withdraw", TABLE),
    f"begin:{TABLE}": ("SignUps.begin", TABLE),
    f"my-table:{TABLE}": ("TournamentCommands.my_table", TABLE),
    f"league:{TABLE}": ("SignUps.standings", TABLE),
    f"league-last:{TABLE}": ("LeagueCommands.last_game", TABLE),
    f"draft-target:{TABLE}:{TABLE}": ("SignUps.choose_target", TABLE, TABLE),
    f"challenge:{TABLE}": ("ChallengeCommands.play", TABLE),
    f"compare:{TABLE}": ("ChallengeCommands.compare", TABLE),
    f"compare-with:{TABLE}:3": ("ChallengeCommands.compare_with", TABLE, 3),
    f"challenge-again:{TABLE}": ("ChallengeCommands.rematch", TABLE),
    f"manage:{TABLE}": ("SignUps.manage", TABLE),
    f"remove:{TABLE}": ("SignUps.pick_to_remove", TABLE),
    f"remove-entrant:{TABLE}:7": ("SignUps.remove", TABLE, 7),
    f"close:{TABLE}:{TABLE}": ("TournamentCommands.close", TABLE, TABLE),
    f"call-off:{TABLE}": ("SignUps.call_off", TABLE),
    "preferences": ("SettingsCommands.show_preferences",),
    "prefer:faces:no": ("SettingsCommands.set_preference", "faces", "no"),
    "saw:7:ping:yes": ("Checkups.saw", 7, "ping", "yes"),
    "rules": ("Learning.open_rules",),
    "page:bonus": ("Learning.turn_page", "bonus"),
    "tutorial": ("Learning.begin_tutorial",),
    "lesson:5:flip1": ("Learning.tutorial_move", 5, parse_move("flip1")),
    "default:threads:auto": ("SettingsCommands.set_default", "threads", "auto"),
    "channels": ("SettingsCommands.set_channels",),
}
LENGTHS = {each: each for each in ("3-rounds", "5-rounds", "30-points", "50-points")}
PACES = {each: each for each in ("fast", "live", "daily", "untimed")}
LANGUAGES, SWITCH = {"en": "en", "ja": "ja"}, {"on": True, "off": False}
SHARED = {"length": LENGTHS, "pace": PACES, "hints": SWITCH}
LEVELS = {each: each for each in ("easy", "normal", "hard")}
TABLE_OPTIONS = {**SHARED, "level": LEVELS, "language": LANGUAGES, "peek": SWITCH}
TABLE_OPTIONS["casual"] = {"yes": True, "no": False}
DEFAULTS = {**SHARED, "language": LANGUAGES | {"auto": None}, "threads": SWITCH | {"auto": None}}


async def test_each_id_reaches_its_handler_and_is_still_spelt_so(on_simcord):
    for custom_id, (handler_name, *parts) in RELEASED.items():
        action, *texts = custom_id.split(":")
        control, handler = on_simcord.bot.router.routes[action]
        assert (handler.__qualname__, *control.parse(texts)) == (handler_name, *parts)
        assert control(*parts) == custom_id


async def test_every_declared_control_is_listed_here(on_simcord):
    modules = [
        each
        for name, each in sys.modules.items()
        if re.fullmatch(r"bot\..*\.controls|cogs\..*", name)
    ]
    declared = {c.action for each in modules for c in vars(each).values() if type(c) is Control}
    assert declared == {each.partition(":")[0] for each in RELEASED} | {"pick", "yes"}


async def test_each_value_of_a_tables_options_keeps_its_meaning(on_simcord):
    lobby = await on_simcord.slash(on_simcord.ann, "easypeasy")
    for name, values in TABLE_OPTIONS.items():
        for text, value in values.items():
            await on_simcord.use(
                on_simcord.ann, lobby, f"option:{(await on_simcord.state()).table.id}:{name}:{text}"
            )
            assert getattr((await on_simcord.state()).table.options, name) == value


@pytest.mark.parametrize("name", DEFAULTS)
async def test_each_value_in_a_menu_of_defaults_keeps_its_meaning(on_simcord, name):
    menu = await on_simcord.slash(on_simcord.moderator, "settings")
    for text, value in DEFAULTS[name].items():
        await on_simcord.use(on_simcord.moderator, menu, f"pick:{name}", [f"default:{name}:{text}"])
        assert getattr(await on_simcord.bot.settings_of(on_simcord.guild.id), name) == value

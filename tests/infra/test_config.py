import os
import re
from pathlib import Path
from unittest.mock import patch

import pytest

from bot.infra.config import SettingsError, load_settings, save_token
from tests.support.host import ROOT, TOKEN, mode, posix_only

EXAMPLE = (ROOT / ".env.example").read_text("utf-8")


def changed(settings):
    return settings.model_dump(exclude_defaults=True)


@pytest.fixture(autouse=True)
def environment_without_settings(monkeypatch):
    for name in list(os.environ):
        if re.match(r"DISCORD_|EASY_PEASY_|\w+_PROXY$", name, re.IGNORECASE):
            monkeypatch.delenv(name)


@pytest.fixture
def env_file(tmp_path):
    return tmp_path / ".env"


@pytest.fixture
def load(env_file):
    def load(saved, **environment):
        env_file.write_bytes(saved if isinstance(saved, bytes) else saved.encode())
        with patch.dict(os.environ, environment):
            return load_settings(env_file)

    return load


@pytest.fixture
def complaints(load):
    def complaints(saved):
        try:
            return "\n".join(load(saved).warnings)
        except SettingsError as error:
            return str(error)

    return complaints


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_any_form_of_unicode(load, encoding, newline):
    text = f"# トークン表\nDISCORD_TOKEN={TOKEN} # 秘密\nEASY_PEASY_DB=対局表.db\n"
    settings = load(text.replace("\n", newline).encode(encoding))
    assert changed(settings) == {"token": TOKEN, "database": Path("対局表.db")}


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *(("cp1252", name) for name in ("José", "João", "Hélène", "Åsa", "Größe", "O’Brien")),
        *(("cp932", name) for name in ("さくら", "太郎", "澤", "ｻｸﾗ", "予備②", "対局表")),
    ],
)
def test_a_value_whose_encoding_would_be_a_guess_is_refused(load, encoding, name):
    with pytest.raises(SettingsError, match=r"^Line 2 of .* Save As, and UTF-8 as the encoding.$"):
        load(f"# {name}\nEASY_PEASY_DB=C:\\Users\\{name}\\games.db".encode(encoding))


def test_a_name_behind_a_wide_space_of_shift_jis_is_not_passed_over(load):
    with pytest.raises(SettingsError, match="UTF-8"):
        load("\u3000EASY_PEASY_DB=a.db".encode("cp932"))


@pytest.mark.parametrize("appended_as", ["utf-8", "utf-16-le"])
@pytest.mark.parametrize("comments_in", ["utf-8", "cp932"])
@pytest.mark.parametrize("name", ["ミク♪", "①番", "5€", "あ", "上一", "José"])
def test_comments_never_change_how_a_value_is_read(load, name, comments_in, appended_as):
    # In Shift-JIS the second byte of 表 is a backslash, and in UTF-16 上 holds a line's end.
    path = rf"C:\Users\{name}\games.db"
    saved = "# 対局表\r\nEASY_PEASY_BACKUPS=2 # 表\r\n".encode(comments_in)
    saved += f"EASY_PEASY_DB={path}\r\n".encode(appended_as) + f"DISCORD_TOKEN={TOKEN}".encode()
    assert changed(load(saved)) == {"token": TOKEN, "backups": 2, "database": Path(path)}


def test_a_comment_in_an_unknown_encoding_does_no_harm(load):
    assert changed(load(b"# \x81 \x87\nEASY_PEASY_BACKUPS=2")) == {"backups": 2}


def test_a_path_that_a_number_sign_cuts_short_gets_a_warning(load):
    [warning] = load(r"EASY_PEASY_BACKUP_FOLDER=D:\Club #2\backups").warnings
    assert warning.endswith("A path with a # needs quotes.")
    quoted = load(r'EASY_PEASY_BACKUP_FOLDER="D:\Club #2" # 2 disks')
    assert changed(quoted) == {"backup_folder": Path(r"D:\Club #2")}


def test_a_line_that_powershell_appended(load):
    saved = b"EASY_PEASY_BACKUPS=2\r\n" + f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16-le")
    assert changed(load(saved)) == {"token": TOKEN, "backups": 2}


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN='{}'  # mine",
        "DISCORD_TOKEN=“{}”",
        "export DISCORD_TOKEN={}",
        "DISCORD_TOKEN={}\nexport DISCORD_TOKEN",
        "  DISCORD_TOKEN = {}  \t",
        "DISCORD_TOKEN=\u3000{}\u00a0\u200b",
        "DISCORD_TOKEN=Bot {}",
        'DISCORD_TOKEN="bot  {}"',
        'DISCORD_TOKEN=Bot "{}"',
        "DISCORD_TOKEN=old\nDISCORD_TOKEN={}",
        "DISCORD_TOKEN={}\nDISCORD_TOKEN=",
    ],
)
def test_a_token_as_people_paste_it(load, line):
    assert changed(load(line.format(TOKEN))) == {"token": TOKEN}


@pytest.mark.parametrize("quote", ["", '"', "'"])
@pytest.mark.parametrize("path", [r"C:\new\table.db", r"C:\My Games\a#1.db", r"\\nas\bots\x.db"])
def test_a_windows_path_keeps_its_backslashes(load, path, quote):
    assert load(f"EASY_PEASY_DB={quote}{path}{quote}").database == Path(path)
    assert load("", EASY_PEASY_DB=f"{quote}{path}{quote}").database == Path(path)


def test_a_path_may_name_the_home_folder_or_a_variable(load, monkeypatch):
    monkeypatch.setenv("GAMES", "somewhere")
    assert load("EASY_PEASY_DB=${GAMES}/a.db").database == Path("somewhere/a.db")
    assert load("EASY_PEASY_DB=~/a.db").database == Path.home() / "a.db"


def test_the_environment_wins_unless_it_is_blank(load):
    saved = f"DISCORD_TOKEN={TOKEN}\nEASY_PEASY_BACKUPS=2"
    settings = load(saved, DISCORD_TOKEN=" ", EASY_PEASY_BACKUPS="3", EASY_PEASY_DB=" ")
    assert changed(settings) == {"token": TOKEN, "backups": 3}


def test_the_example_shows_the_defaults(load):
    assert changed(load(EXAMPLE)) == {}
    everything = load(re.sub(r"^# (?=\w+=)", "", EXAMPLE, flags=re.MULTILINE))
    assert changed(everything) == {
        "metrics_port": 9464,
        "api_url": "https://discord.com/api/v10",
        "gateway_url": "wss://gateway.discord.gg",
        "proxies": {"https": "http://proxy.example:3128"},
    }


@pytest.mark.parametrize(
    "line",
    [
        "DISCORD_TOKEN=<paste it here>",
        "EASY_PEASY_DB=data/",
        "EASY_PEASY_BACKUPS=-1",
        "EASY_PEASY_BACKUPS=366",
        "EASY_PEASY_METRICS_PORT=0",
        "EASY_PEASY_BACKUPS=1.5",
        "EASY_PEASY_COMPUTER_PAUSE=nan",
        "EASY_PEASY_COMPUTER_PAUSE=1,5",
        "EASY_PEASY_METRICS_PORT=65536",
        "EASY_PEASY_METRICS_HOST=localhost:9464",
        "EASY_PEASY_METRICS_HOST=127..0.1",
        "DISCORD_API_URL=localhost:8080",
        "DISCORD_API_URL=http://ann:secret@localhost",
        "DISCORD_API_URL=http://localhost:port",
        "DISCORD_GATEWAY_URL=http://localhost",
    ],
)
def test_a_bad_value_is_refused_by_name(load, line):
    with pytest.raises(SettingsError, match=f"^{line.partition('=')[0]} must be"):
        load(line)


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "::1", "localhost", "bot.example"])
def test_metrics_hosts(load, host):
    assert load(f"EASY_PEASY_METRICS_HOST={host}").metrics_host == host


@pytest.mark.parametrize("line", ['EASY_PEASY_DB="a.db', "EASY_PEASY_DB: a", "set EASY_PEASY_DB=a"])
def test_a_spoilt_line_does_not_fall_back_on_the_default(load, line):
    with pytest.raises(SettingsError, match=r"Line 2 of .* must read EASY_PEASY_DB=value"):
        load(f"# Mine\n{line}")


def test_all_faults_are_told_at_once(complaints):
    told = complaints("EASY_PEASY_BACKUPS=many\nDISCORD_API_URL=x\nEASY_PEASY_BD=a.db")
    names = [line.split()[0] for line in told.splitlines()]
    assert names == ["EASY_PEASY_BACKUPS", "DISCORD_API_URL", "EASY_PEASY_BD"]


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("DISCORD_TOKNE", "DISCORD_TOKNE is not a setting. Did you mean DISCORD_TOKEN?"),
        ("discord_token", "Did you mean DISCORD_TOKEN?"),
        ("DISCORD_BOT_TOKEN", "Did you mean DISCORD_TOKEN?"),
        ("ＤＩＳＣＯＲＤ＿ＴＯＫＥＮ", "Did you mean DISCORD_TOKEN?"),
        ("BOT_TOKEN", "must be DISCORD_TOKEN"),
        ("EASYPEASY_DB", "Did you mean EASY_PEASY_DB?"),
        ("EASY_PEASY_LANGUAGE", "EASY_PEASY_LANGUAGE is not a setting."),
    ],
)
def test_a_misspelt_name_is_pointed_out(complaints, name, advice):
    assert advice in complaints(f"{name}=x")


def test_a_setting_of_an_older_release_is_only_a_warning(load):
    warning = "EASY_PEASY_WORKERS is not a setting. .env.example lists them all."
    assert changed(load("EASY_PEASY_WORKERS=2")) == {"warnings": (warning,)}


def test_numbers_may_be_typed_in_full_width(load):
    saved = "EASY_PEASY_BACKUPS=３\nEASY_PEASY_COMPUTER_PAUSE=２\nEASY_PEASY_METRICS_PORT=８０"
    assert changed(load(saved)) == {"backups": 3, "computer_pause": 2, "metrics_port": 80}


@pytest.mark.parametrize("name", re.findall(r"\b((?:DISCORD|EASY_PEASY)_\w+|\w+_PROXY)=", EXAMPLE))
def test_no_refusal_quotes_the_value(complaints, name):
    told = complaints(f"{name}=hush-hush://[/")
    assert told.startswith(name) == (name != "EASY_PEASY_BACKUP_FOLDER")
    assert "hush" not in told


def test_other_programs_variables_are_left_alone(load):
    others = {"PATH": "/bin", "DISCORD_APP_ID": "1", "TOKEN": "x", "warnings": "x", "proxies": "{"}
    assert changed(load("TZ=UTC\n_env_file=x\nbackups=1", database="x", **others)) == {}


def test_a_file_that_notepad_renamed_is_pointed_out(env_file):
    env_file.with_name(".env.txt").touch()
    [warning] = load_settings(env_file).warnings
    assert "Rename it to .env" in warning


@pytest.mark.parametrize(
    "line",
    [
        "{}",
        "Bot {}",
        "{}=",
        "{}=DISCORD_TOKEN",
        "DISCORD_TOKEN{}",
        "DISCORD_TOKEN=\n{}",
        "DISCORD_TOKEN: {}",
        'DISCORD_TOKEN="{}',
        "DISCORD_TOKEN={} x",
        "DISCORD_TOKNE={}",
        "EASY_PEASY_{}=1",
        "EASY_PEASY_BACKUPS={}",
        "EASY_PEASY_DB=games.dbDISCORD_TOKEN={}",
        "DISCORD_API_URL=http://localhost/{}",
    ],
)
def test_a_misplaced_token_is_noticed_and_never_repeated(complaints, line):
    told = complaints(line.format(TOKEN))
    assert told
    assert not any(part in told for part in TOKEN.split("."))


def test_settings_print_without_the_token(load):
    settings = load(f"DISCORD_TOKEN={TOKEN}", **{f"EASY_PEASY_{TOKEN}": "1"})
    assert TOKEN not in repr(settings)


def test_saving_a_token_keeps_the_other_lines(env_file):
    kept = ["# 設定", "OLD_DISCORD_TOKEN=x", "EASY_PEASY_BACKUPS=2"]
    env_file.write_bytes("\r\n".join(["export DISCORD_TOKEN=", *kept]).encode("utf-16"))
    save_token(TOKEN, env_file)
    assert env_file.read_text("utf-8").splitlines() == [*kept, f"DISCORD_TOKEN={TOKEN}"]


def test_saving_a_token_leaves_a_comment_in_a_code_page_as_it_was(env_file):
    env_file.write_bytes("# 対局表".encode("cp932"))
    save_token(TOKEN, env_file)
    assert env_file.read_text("cp932").splitlines() == ["# 対局表", f"DISCORD_TOKEN={TOKEN}"]


@pytest.mark.parametrize("synced", ["OneDrive", "OneDrive - A Club", "Dropbox", "マイドライブ"])
def test_a_database_in_a_synced_folder_gets_a_warning_and_a_backup_none(
    complaints, tmp_path, monkeypatch, synced
):
    (folder := tmp_path / synced / "Desktop").mkdir(parents=True)
    assert complaints(f"EASY_PEASY_BACKUP_FOLDER={folder}") == ""
    monkeypatch.chdir(folder)
    assert complaints("").startswith(f"The database is in {folder.parent}, whose syncing")
    assert complaints(f"EASY_PEASY_DB={tmp_path / 'games.db'}") == ""


@posix_only
def test_saving_a_token_makes_a_shared_file_private(env_file):
    env_file.write_text(EXAMPLE)
    env_file.chmod(0o644)
    save_token(TOKEN, env_file)
    assert (mode(env_file), changed(load_settings(env_file))) == (0o600, {"token": TOKEN})


def test_a_file_of_gigabytes_is_refused_by_its_limit(env_file):
    with env_file.open("wb") as file:
        file.truncate(2**32)
    with pytest.raises(SettingsError, match="at most 100,000 bytes"):
        load_settings(env_file)


@pytest.mark.parametrize("name", ["DISCORD_TOKEN", "EASY_PEASY_DB", "DISCORD_API_URL"])
def test_a_huge_value_is_refused_and_not_repeated(complaints, name):
    line = f"{name}=http://{'x' * 90_000}"
    assert complaints(line) == f"{name} may have at most 1,000 characters."


@pytest.mark.parametrize("line", ["Dear diary\n", "DISCORD_TOKEN='open\n"])
def test_a_file_of_something_else_gets_only_its_first_complaints(complaints, line):
    *first, last = complaints(line * 2000).splitlines()
    assert (len(first), last) == (10, "And 1,990 more. Compare with .env.example.")


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        (f"EASY_PEASY_DB={'x' * 300}.db", "220 bytes"),
        (f"EASY_PEASY_BACKUP_FOLDER={'表' * 100}/backups", "220 bytes"),
        (f"HTTPS_PROXY={'/' * 90_000}", "1,000 characters"),
    ],
    ids=["file", "folder", "proxy"],
)
def test_a_name_that_no_system_takes_is_refused_by_its_limit(complaints, line, limit):
    assert limit in complaints(line)

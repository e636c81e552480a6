import asyncio
import logging
import re
from itertools import cycle

import pytest
from discord import Permissions

from bot import __version__
from bot.discord_io.faces import REFUSALS_TOLERATED
from bot.features.checkup import screens
from bot.features.checkup.outcomes import CHECKS, Outcome, Remedy
from bot.infra.text.catalogue import languages
from bot.tables.model.options import ServerSettings
from tests.infra.text.test_catalogues import ENGLISH
from tests.loopback import Fault, Faults, Refusal, User
from tests.loopback.limits import RateLimitedError
from tests.loopback.messages import walk
from tests.network.on_loopback import A_WHILE
from tests.process.party import control
from tests.support.host import moves_open_files

OWNER = User(1, "Owner")


def own(on_loopback, user):
    return [each for each in on_loopback.channel.messages.values() if each.owner == user]


async def begin(on_loopback, user=OWNER):
    await asyncio.sleep(2)  # The bot is still listing its card faces.
    await on_loopback.discord.slash(user, on_loopback.channel, "checkup").answer()
    await asyncio.sleep(3 * A_WHILE)


async def result(on_loopback, user=OWNER, word="yes"):
    await begin(on_loopback, user)
    while asked := control(message := own(on_loopback, user)[-1], "saw"):
        await on_loopback.discord.click(user, message, asked.replace(":yes", f":{word}")).answer()
        await asyncio.sleep(A_WHILE)
    return message


def attached(message):
    return message.files["checkup.txt"].decode()


async def report(on_loopback, user=OWNER, word="yes"):
    return attached(await result(on_loopback, user, word))


def marked(sign, text):
    return [re.split(" [·→] ", line[2:])[0] for line in text.splitlines() if line.startswith(sign)]


def failed(text):
    return marked("❌", text)


def untried(text):
    return marked("➖", text)


THREAD_CHECKS = ["Opening a thread", "Posting in it", "Archiving or deleting the thread"]


@pytest.mark.parametrize("locale", ["en-US", "ja"])
async def test_where_all_is_well_it_says_so_and_leaves_nothing_but_its_report(on_loopback, locale):
    manager, sizes = on_loopback.discord.user("Mia", locale, moderator=True), []
    on_loopback.discord.watch(lambda _, m: sizes.append((len([*walk(m.components)]), len(m.text))))
    text = attached(message := await result(on_loopback, manager))
    assert (text.count("✅"), failed(text), untried(text)) == (len(CHECKS) + 3, [], [])
    assert message.prose.strip().startswith(languages()[locale[:2]]("checkup-sound"))
    assert f"Easy Peasy {__version__}" in text
    assert len(re.findall(r"· \d+ ms", text)) == 20
    assert not re.search(r"\d{15}|Mia|loopback", text)
    assert [each.owner for each in on_loopback.channel.messages.values()] == [manager]
    [thread] = (each for each in on_loopback.discord.channels.values() if each.parent)
    assert (thread.archived, thread.messages) == (True, {})
    assert max(parts for parts, _ in sizes) == 40
    assert max(length for _, length in sizes) >= 1500


async def test_others_are_refused(on_loopback):
    await begin(on_loopback, user := on_loopback.discord.user("Ann"))
    assert [each.text[:8] for each in on_loopback.channel.messages.values()] == ["Only the"]
    assert own(on_loopback, user)


def has_picture(call):
    return bool(call.draft.uploads)


def has_faces(call):
    return "_ep1" in str(call.draft.body)


REFUSALS = {
    "posts": (
        "send",
        Refusal.MISSING_ACCESS,
        None,
        ["Post with a picture", "Ping", "Posting in it"],
        "keeps me out",
    ),
    "pictures": (
        "send",
        Refusal.UPLOADS_BLOCKED,
        has_picture,
        ["Post with a picture"],
        "blocked uploads",
    ),
    "edits": (
        "edit",
        Refusal.MISSING_PERMISSIONS,
        None,
        ["Editing post and picture"],
        "No permission seems to be missing",
    ),
    "deletions": (
        "delete",
        Refusal.MISSING_PERMISSIONS,
        None,
        ["Deleting the post"],
        "could not delete my post",
    ),
    "threads": (
        "create_thread",
        Refusal.TOO_MANY_THREADS,
        None,
        ["Opening a thread"],
        "Close some",
    ),
    "archiving": (
        "edit_channel",
        Refusal.MISSING_PERMISSIONS,
        None,
        ["Archiving or deleting the thread"],
        "You may delete it",
    ),
    "follow-ups": (
        "token_send",
        Refusal.TOO_MANY_FOLLOW_UPS,
        None,
        ["Follow-up in its place"],
        "report this",
    ),
    "private deletions": (
        "token_delete",
        Refusal.UNKNOWN_MESSAGE,
        None,
        ["Deleting the first answer"],
        "report this",
    ),
    "private edits": (
        "token_edit",
        Refusal.UNKNOWN_MESSAGE,
        None,
        ["Editing it", "Editing the follow-up", "Editing a clicked message"],
        "report this",
    ),
    "faces": (
        "token_edit",
        Refusal.INVALID_FORM_BODY,
        has_faces,
        ["Card faces", "Fullest panel en", "Fullest panel ja"],
        "report this",
    ),
    "a picture in an answer": (
        "token_edit",
        Refusal.INVALID_FORM_BODY,
        lambda call: "checkup.png" in str(call.draft.body),
        ["Upload through an interaction token"],
        "went without its picture",
    ),
    "long texts": (
        "token_edit",
        Refusal.INVALID_FORM_BODY,
        lambda call: "最終" in str(call.draft.body),
        ["Longest text ja"],
        "large tournament's standings",
    ),
}


@pytest.mark.parametrize(
    ("kind", "refusal", "when", "checks", "mend"), REFUSALS.values(), ids=REFUSALS
)
async def test_each_refusal_is_named_with_its_code_and_a_way_to_mend_it(
    on_loopback, kind, refusal, when, checks, mend
):
    on_loopback.refuse(kind, refusal, when or (lambda call: True), field="components")
    text = attached(message := await result(on_loopback))
    assert failed(text) == checks
    assert f"code {refusal.value[1]}" in text
    assert "in components" in text
    assert message.prose.strip().startswith("### ❌ One thing needs mending")
    assert mend in message.prose
    assert not re.search(r"HTTP|code \d|\d ms|[Nn]once|token|```", message.prose)


PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "attach_files": "Attach Files",
    "create_public_threads": "Create Public Threads",
    "send_messages_in_threads": "Send Messages in Threads",
}


@pytest.mark.parametrize(("permission", "name"), PERMISSIONS.items())
async def test_the_one_permission_that_is_missing_is_named(on_loopback, permission, name):
    on_loopback.channel.denied = Permissions(**{permission: True})
    assert re.findall("“(.*?)”", (await result(on_loopback)).prose) == [name]


async def test_permissions_that_fall_with_a_basic_one_are_not_named(on_loopback):
    on_loopback.channel.denied = Permissions(
        send_messages=True, attach_files=True, embed_links=True
    )
    assert re.findall("“(.*?)”", (await result(on_loopback)).prose) == ["Send Messages"]


async def test_in_a_thread_its_own_permission_is_named_and_no_thread_is_tried(on_loopback):
    on_loopback.channel.denied = Permissions(send_messages_in_threads=True)
    on_loopback.channel = on_loopback.discord.thread(on_loopback.channel)
    message = await result(on_loopback)
    assert re.findall("“(.*?)”", message.prose) == ["Send Messages in Threads"]
    assert set(THREAD_CHECKS) < set(untried(attached(message)))


async def test_what_depends_on_a_failed_check_is_not_shown_as_passed(on_loopback):
    on_loopback.channel.denied = Permissions(send_messages=True)
    message = await result(on_loopback)
    assert "Repeated nonce" in untried(attached(message))
    assert "Seen: ping" in untried(attached(message))
    assert "Some checks were not tried" in message.prose


@pytest.mark.parametrize("is_allowed", [True, False])
async def test_threads_that_are_off_are_tried_only_if_a_tournament_could_open_one(
    on_loopback, is_allowed
):
    await on_loopback.bot.store.guilds.save_settings(
        on_loopback.guild.id, ServerSettings(threads=False)
    )
    on_loopback.channel.denied = Permissions(create_public_threads=not is_allowed)
    text = await report(on_loopback)
    assert (failed(text), untried(text)) == ([], [] if is_allowed else THREAD_CHECKS)


async def test_a_long_limit_on_threads_is_not_waited_for(on_loopback):
    def limited(kind, call):
        return RateLimitedError("shared", 600, {}) if kind == "create_thread" else None

    on_loopback.discord.rest.refusal = limited
    for _ in range(2):
        message = await result(on_loopback)
        assert (failed(attached(message)), untried(attached(message))) == ([], THREAD_CHECKS)
        assert "Discord limits how many I open" in message.prose
    assert on_loopback.discord.counters.requests["create_thread"] == 1


async def test_a_refused_report_is_told_of_and_the_verdict_still_comes(on_loopback):
    on_loopback.refuse("token_edit", Refusal.UPLOADS_BLOCKED, has_picture)
    message = await result(on_loopback)
    assert message.files == {}
    assert "blocked uploads" in message.prose
    assert "Discord refused the file" in message.prose


async def test_a_server_with_only_the_commands_is_told_to_add_the_bot(on_loopback):
    on_loopback.channel = on_loopback.discord.channel(on_loopback.discord.guild_without_bot())
    message = await result(on_loopback)
    assert "I am not a member" in message.prose
    assert "discord.com/oauth2" in str(message.components)


async def test_in_a_chat_that_the_bot_is_not_in_nothing_is_posted_and_nothing_fails(on_loopback):
    on_loopback.channel = on_loopback.discord.group_dm()
    message = await result(on_loopback)
    assert (failed(attached(message)), len(untried(attached(message)))) == ([], 10)
    assert on_loopback.discord.counters.requests["send"] == 0


async def test_faces_that_are_resting_after_refusals_do_not_pass(on_loopback):
    await asyncio.sleep(A_WHILE)
    for _ in range(REFUSALS_TOLERATED):
        on_loopback.bot.faces.note_delivery(was_refused=True)
    assert failed(await report(on_loopback)) == ["Card faces"]


@pytest.mark.parametrize("say", languages().values(), ids=languages())
def test_a_report_of_nothing_but_failures_has_words_for_each_and_fits_a_message(say):
    mends, excuses = (
        [key.removeprefix(prefix) for key in ENGLISH if key.startswith(prefix)]
        for prefix in ("mend-", "untried-")
    )
    remedies = cycle(Remedy(each, "send_messages_in_threads") for each in mends)
    outcomes = [Outcome(each, remedy=next(remedies)) for each in (*CHECKS, "database")]
    outcomes += (Outcome("thread", excuse=each) for each in excuses)
    screen = screens.report(say, outcomes, 0.1, 1).without_uploads()
    words = "".join(each["content"] for each in walk(screen.items) if "content" in each)
    assert all(say(f"failed-{each.check}") in words for each in outcomes)
    assert len(words) <= 4000
    assert len(words.encode()) <= 10_000
    assert screen.room >= 0


async def test_a_nonce_that_is_not_honoured(on_loopback):
    on_loopback.discord.rest.refusal = lambda kind, call: on_loopback.channel.nonces.clear()
    assert failed(await report(on_loopback)) == ["Repeated nonce"]
    assert len(on_loopback.channel.messages) == 1


async def test_faces_that_are_not_uploaded(empty_venue):
    empty_venue.discord.emojis.clear()
    empty_venue.refuse("create_emoji", Refusal.TOO_MANY_EMOJIS)
    await empty_venue.start()
    assert failed(await report(empty_venue)) == ["Card faces 0/124"]


async def test_a_failing_discord_is_called_that(on_loopback):
    on_loopback.discord.rest.faults = Faults(1, kinds=[Fault.UNAVAILABLE], requests=["edit"])
    assert "HTTP 503" in (text := await report(on_loopback))
    assert "Try again" in text


async def test_what_the_person_did_not_see(on_loopback):
    assert len(failed(await report(on_loopback, word="no"))) == 3


async def test_a_report_that_cannot_be_shown_is_in_the_log(on_loopback, caplog):
    caplog.set_level(logging.INFO, "cogs.checkup")
    lost = Faults(1, kinds=[Fault.UNAVAILABLE], requests=["token_edit", "token_send"])
    on_loopback.discord.rest.faults = lost
    await begin(on_loopback)
    await asyncio.sleep(5 * 60)
    assert "❌ Editing it" in caplog.text


async def test_unanswered_samples_go_even_after_a_restart(on_loopback):
    await begin(on_loopback)
    [question] = own(on_loopback, OWNER)
    assert len(on_loopback.channel.messages) == 3
    await on_loopback.restart()
    await asyncio.sleep(5 * 60)
    answer = await on_loopback.discord.click(OWNER, question, control(question, "saw")).answer()
    assert "lapsed" in answer.message.text
    assert len(on_loopback.channel.messages) == 1


async def test_the_owner_can_run_it_in_a_direct_message(on_loopback):
    on_loopback.channel = on_loopback.discord.dm(OWNER)
    message = await result(on_loopback)
    assert message.prose.strip().startswith("### ✅ All that I could try works here")
    assert "Threads were not tried" in message.prose
    assert (failed(attached(message)), untried(attached(message))) == ([], THREAD_CHECKS)


async def test_two_runs_at_once_keep_their_own_questions(on_loopback):
    await begin(on_loopback)
    await report(on_loopback)
    first, _ = own(on_loopback, OWNER)
    answer = await on_loopback.discord.click(OWNER, first, control(first, "saw")).answer()
    assert "card table" in answer.message.text


@moves_open_files
async def test_a_database_that_refuses_writes_is_reported(on_loopback):
    on_loopback.database.rename(on_loopback.database.with_name("elsewhere"))
    assert failed(await report(on_loopback)) == ["Writing to the database"]
    assert len(on_loopback.channel.messages) == 1

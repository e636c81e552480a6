from bot.features.tutorial.lessons import LESSONS
from bot.features.tutorial.rules_pages import PAGES


async def test_the_tutorial_is_a_private_round_that_ends_with_a_zero(on_simcord):
    lobby = await on_simcord.slash(on_simcord.ann, "easypeasy")
    screen = await on_simcord.press(
        on_simcord.bo, await on_simcord.press(on_simcord.bo, lobby, "Options"), "Tutorial"
    )
    read = ""
    for lesson in LESSONS:
        assert screen.is_private
        read += screen.text
        assert "👉" in str(screen.components[2])  # Below the cards, and so beside the buttons.
        screen = await on_simcord.use(on_simcord.bo, screen, screen.moves[str(lesson.move)])
    for subject in (
        "**arrow**",
        "**Draw**",
        "**colour chain**",
        "**flip**",
        "**0**",
        "**doubles**",
    ):
        assert subject in read
    assert "Bo went out: 0 points\nTheir 3 was the lowest" in screen.text
    assert len(on_simcord.private(on_simcord.bo)) == 2
    assert on_simcord.sql("SELECT * FROM moves") == []


async def test_another_move_than_the_lessons_keeps_the_lesson(on_simcord):
    first = await on_simcord.slash(on_simcord.ann, "tutorial")
    again = await on_simcord.use(on_simcord.ann, first, first.moves["down"])
    assert again.moves == first.moves
    assert "For this lesson, press" in again.text


async def test_the_rules_are_illustrated_pages_and_help_opens_the_last(on_simcord):
    pages = [await on_simcord.slash(on_simcord.ann, "rules")]
    while "Next" in pages[-1].controls.values():
        pages.append(await on_simcord.press(on_simcord.ann, pages[-1], "Next"))
    assert len(pages) == len(PAGES)
    assert {page.components[-1]["components"][1]["label"] for page in pages} == {"Next"}
    assert [bool(page.files) for page in pages] == [True] * 4 + [False] * 3
    assert "**rulings**" in pages[5].text
    assert (await on_simcord.slash(on_simcord.ann, "help")).text == pages[-1].text
    for command in on_simcord.bot.tree.walk_commands():
        assert f"`/{command.name}`" in pages[-1].text or command.name == "help"


async def test_a_page_whose_picture_is_refused_comes_as_text(on_simcord):
    page = await on_simcord.slash(on_simcord.ann, "rules")
    on_simcord.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    page = await on_simcord.press(on_simcord.ann, page, "Next")
    assert ("Your turn" in page.text, page.files) == (True, {})

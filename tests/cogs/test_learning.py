from bot.features.tutorial.lessons import LESSONS
from bot.features.tutorial.rules_pages import PAGES


async def test_the_tutorial_is_a_private_round_that_ends_with_a_zero(world):
    lobby = await world.slash(world.ann, "easypeasy")
    screen = await world.press(world.bo, await world.press(world.bo, lobby, "Options"), "Tutorial")
    read = ""
    for lesson in LESSONS:
        assert screen.is_private
        read += screen.text
        assert "👉" in str(screen.components[2])  # Below the cards, and so beside the buttons.
        screen = await world.use(world.bo, screen, screen.moves[str(lesson.move)])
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
    assert len(world.private(world.bo)) == 2
    assert world.sql("SELECT * FROM moves") == []


async def test_another_move_than_the_lessons_keeps_the_lesson(world):
    first = await world.slash(world.ann, "tutorial")
    again = await world.use(world.ann, first, first.moves["down"])
    assert again.moves == first.moves
    assert "For this lesson, press" in again.text


async def test_the_rules_are_illustrated_pages_and_help_opens_the_last(world):
    pages = [await world.slash(world.ann, "rules")]
    while "Next" in pages[-1].controls.values():
        pages.append(await world.press(world.ann, pages[-1], "Next"))
    assert len(pages) == len(PAGES)
    assert {page.components[-1]["components"][1]["label"] for page in pages} == {"Next"}
    assert [bool(page.files) for page in pages] == [True] * 4 + [False] * 3
    assert "**rulings**" in pages[5].text
    assert (await world.slash(world.ann, "help")).text == pages[-1].text
    for command in world.bot.tree.walk_commands():
        assert f"`/{command.name}`" in pages[-1].text or command.name == "help"


async def test_a_page_whose_picture_is_refused_comes_as_text(world):
    page = await world.slash(world.ann, "rules")
    world.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    page = await world.press(world.ann, page, "Next")
    assert ("Your turn" in page.text, page.files) == (True, {})

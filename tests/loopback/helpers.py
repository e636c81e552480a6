"""Shorthands for the tests of the loopback Discord itself."""

from contextlib import contextmanager

import discord
import pytest
from discord import ui


def layout(*items):
    view = ui.LayoutView()
    for item in items:
        view.add_item(ui.TextDisplay(item) if isinstance(item, str) else item)
    view.stop()
    return view


def buttons(*custom_ids):
    return ui.ActionRow(*(ui.Button(label=each, custom_id=each) for each in custom_ids))


@contextmanager
def refused(code):
    with pytest.raises(discord.HTTPException) as caught:
        yield
    assert caught.value.code == code

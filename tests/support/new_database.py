"""An empty database, migrated once for all tests, as the migrations take longer than most tests."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.infra.storage import files, schema


@cache
def _empty():
    with TemporaryDirectory() as folder:
        schema.migrate(path := Path(folder, "empty.db"), schema.migrations())
        return path.read_bytes()


def or_a_new_one(path):
    if not path.exists():
        files.create_private(path)
        path.write_bytes(_empty())
    return path

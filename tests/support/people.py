"""For tests that write rankings straight into the database."""

from tests.support.host import sql


def ranked_person(path, guild_id, user_id, name):
    """Returns the number that stands for them."""
    sql(path, "INSERT OR IGNORE INTO people (user_id) VALUES (?)", user_id)
    [(person,)] = sql(path, "SELECT person FROM people WHERE user_id = ?", user_id)
    sql(path, "REPLACE INTO nicknames VALUES (?, ?, ?)", person, guild_id, name)
    return person

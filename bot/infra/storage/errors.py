"""The ways in which storage fails."""


class DatabaseFileError(Exception):
    """The database file cannot be used. The message is a plain sentence for the bot's operator."""


class WriteError(Exception):
    """A transaction was not stored, as the disk is busy, full or failing."""


class DamageError(Exception):
    """A page of the database file is damaged. This has already been logged for the operator."""


class UnreadableTableError(Exception):
    """A table's stored rows cannot be rebuilt into a valid table and game."""

    def __init__(self, table_id: str, cause: Exception) -> None:
        super().__init__(f"table {table_id} cannot be read ({type(cause).__name__})")
        self.table_id = table_id
        self.is_damaged = isinstance(cause, DamageError)

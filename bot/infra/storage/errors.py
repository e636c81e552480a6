"""The ways in which storage fails."""


class DatabaseFileError(Exception):
    """The file cannot be used. The message is a plain sentence for the host."""


class WriteError(Exception):
    """A transaction was not stored, as the disk is busy, full or failing."""


class DamageError(Exception):
    """A page of the file is damaged. The host has been told in the log."""


class UnreadableTableError(Exception):
    """A table's rows do not make a game."""

    def __init__(self, table_id: str, cause: Exception) -> None:
        super().__init__(f"table {table_id} cannot be read ({type(cause).__name__})")
        self.table_id = table_id
        self.is_damaged = isinstance(cause, DamageError)

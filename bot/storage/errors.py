"""The ways in which storage fails."""


class DatabaseFileError(Exception):
    """The file cannot be used. The message is a plain sentence for the host."""


class WriteError(Exception):
    """A transaction was not stored."""


class UnreadableTableError(Exception):
    def __init__(self, table_id: str, cause: Exception) -> None:
        super().__init__(f"table {table_id} cannot be read ({type(cause).__name__})")
        self.table_id = table_id

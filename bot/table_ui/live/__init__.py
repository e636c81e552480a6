"""Writers that keep the messages of a table true."""

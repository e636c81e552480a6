"""Writers that keep the messages of a table up to date."""

"""The one list of the games that a person plays, may begin, may join or may watch."""

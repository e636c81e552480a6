"""What tournaments and leagues share: a sign-up, a start time, entrants and their management."""

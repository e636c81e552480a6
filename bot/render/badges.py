"""Each seat's badge is a letter in a circle, which cannot be mistaken for a card."""

LETTERS = "ABCDEF"
"""Pictures write these letters in the seats' circles."""

BADGES: tuple[str, ...] = ("Ⓐ", "Ⓑ", "Ⓒ", "Ⓓ", "Ⓔ", "Ⓕ")
"""Messages put these characters beside the seats' names."""

"""Seat badges: a letter in a circle, which no card's value or shape resembles."""

LETTERS = "ABCDEF"
"""What pictures write in each seat's circle."""

BADGES: tuple[str, ...] = ("Ⓐ", "Ⓑ", "Ⓒ", "Ⓓ", "Ⓔ", "Ⓕ")
"""What messages put beside each seat's name."""

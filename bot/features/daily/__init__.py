"""The daily deal, which is the same for everyone, with its streaks and each server's week."""

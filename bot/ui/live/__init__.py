"""Keeping boards, panels and posts true to their tables."""

"""This package draws PNG pictures. They hold no names or words, so one serves every language."""

"""Pictures as PNG bytes. They hold no names or words, so one picture serves every language."""

"""The message catalogues, and text that is safe to show."""

"""The daily deal, which is the same for everyone."""

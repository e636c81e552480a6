"""One folder for each feature. A feature uses another only through its `exports` module."""

"""Tables, from lobby to result. This package knows nothing of Discord or of any feature."""

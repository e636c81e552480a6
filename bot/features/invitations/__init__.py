"""Finding opponents, and limits on the pings that call them."""

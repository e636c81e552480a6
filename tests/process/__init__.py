"""The real `easy-peasy` process against the loopback Discord."""

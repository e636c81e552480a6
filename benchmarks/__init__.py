"""Measurements of the real bot against a loopback Discord. See docs/performance.md."""

"""Easy Peasy for Discord. docs/architecture.md maps the packages."""

__version__ = "2.0.0"

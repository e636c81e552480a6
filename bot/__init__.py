"""Easy Peasy for Discord. docs/architecture.md maps the packages."""

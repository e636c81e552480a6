"""The `easy-peasy` command."""


def main() -> None:
    # Imported late: spawned workers import this package too, and must not load Discord code.
    from bot.cli.commands import app

    app()

"""Run `easy-peasy` on a hosting panel that can only start a file."""

from bot.cli import main

if __name__ == "__main__":
    main()

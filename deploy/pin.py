"""Write constraints.txt from the groups in pyproject.toml: uv run python deploy/pin.py [--upgrade]

Without `--upgrade`, a version that is already listed stays if it can.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

LIST = Path(__file__).parent.parent / "constraints.txt"
HEADER = "# Every install takes these tested versions. deploy/pin.py writes the list."
EXTRAS = "demo", "test"


def resolve(scratch: Path, *groups: str, options: list[str]) -> list[str]:
    """Resolve for every platform and Python. uv prefers the versions in its output file."""
    command = [os.environ["UV"], "pip", "compile", "--quiet", "--universal", *options]
    command += ["--python-version=3.11", "--no-header", "--no-annotate", f"--output-file={scratch}"]
    subprocess.run([*command, *(f"--group={each}" for each in groups)], cwd=LIST.parent, check=True)
    return scratch.read_text("utf-8").splitlines()


def only_for(extra: str, line: str) -> str:
    pin, _, marker = line.partition(" ; ")
    return f"{pin} ; extra == '{extra}'" + f" and ({marker})" * bool(marker)


def main() -> None:
    with TemporaryDirectory() as folder:
        together, scratch = Path(shutil.copy(LIST, folder)), Path(folder, "part.txt")
        resolve(together, "bot", *EXTRAS, options=sys.argv[1:])
        # Each part is held to the versions that suit all three, so that they install together.
        agreeing = [f"--constraints={together}"]
        needed = resolve(scratch, "bot", options=agreeing)
        lines = [HEADER, *needed]
        for extra in EXTRAS:
            added = resolve(scratch, "bot", extra, options=agreeing)
            lines += ["", *(only_for(extra, line) for line in added if line not in needed)]
    LIST.write_text("\n".join([*lines, ""]), "utf-8")


if __name__ == "__main__":
    main()

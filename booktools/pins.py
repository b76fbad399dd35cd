"""Pin the newest versions in pyproject.toml: make pins"""

import json
import os
import re
import subprocess

from .notebook import ROOT

# The oldest Python, on the system with the fewest wheels. Then nobody has to compile anything.
_FEWEST = "--python-version=3.11.0 --python-platform=x86_64-apple-darwin --only-binary=:all:"


def main() -> None:
    options = ["--all-extras", "--no-config", "--no-header", "--no-annotate", *_FEWEST.split()]
    command = [os.environ["UV"], "pip", "compile", "pyproject.toml", *options]
    pins = subprocess.check_output(command, cwd=ROOT, text=True).split()
    file, listed = ROOT / "pyproject.toml", json.dumps(pins, indent=4)
    text = re.sub(r"(?s)(?<=constraint-dependencies = )\[.*?\]", listed, file.read_text("utf-8"))
    file.write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    main()

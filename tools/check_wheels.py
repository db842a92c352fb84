"""Checks that blogkin installs without a compiler on every supported Python and system.

    python tools/check_wheels.py

It resolves the core dependencies from wheels alone, with uv, and installs nothing.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

PYTHONS = ("3.11", "3.12", "3.13", "3.14")
PLATFORMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
)
PROJECT = Path(__file__).parent.parent / "pyproject.toml"


def problem(python: str, platform: str) -> str:
    """Why the dependencies cannot be installed from wheels there, or "" if they can."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", str(PROJECT)]
    command += ["--only-binary", ":all:", "--python-version", python, "--python-platform", platform]
    run = subprocess.run(command, capture_output=True, text=True)
    return (run.stderr.strip() or "uv failed") if run.returncode else ""


def main() -> int:
    targets = list(product(PYTHONS, PLATFORMS))
    with ThreadPoolExecutor(len(PLATFORMS)) as threads:
        problems = dict(
            zip(targets, threads.map(lambda each: problem(*each), targets), strict=True)
        )
    for (python, platform), found in problems.items():
        print(f"Python {python} on {platform}: {found or 'wheels for all'}")
    return int(any(problems.values()))


if __name__ == "__main__":
    sys.exit(main())

"""Times whole processes, and prints Markdown tables."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
EXAMPLES = HERE.parent / "examples"
# Users' installs have their bytecode compiled.
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"
}


@dataclass(frozen=True)
class Run:
    seconds: float
    gigabytes: float
    output: str

    def __str__(self) -> str:
        return f"{duration(self.seconds)}, {self.gigabytes:.2f} GB"


def python(*arguments, times=1, **environment) -> Run:
    """The run with the median time."""
    runs = sorted(
        (_once(arguments, environment) for _ in range(times)), key=lambda run: run.seconds
    )
    return runs[times // 2]


def blogkin(*arguments, **options) -> Run:
    return python("-m", "blogkin", *arguments, **options)


def _once(arguments, environment) -> Run:
    command = [sys.executable, *map(str, arguments)]
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, stdout=output, stderr=output, env=ENVIRONMENT | environment
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        text = output.read()
    if process.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{text[-2000:]}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Run(seconds, usage.ru_maxrss * unit / 1e9, text)


def duration(seconds: float) -> str:
    if seconds < 0.1:
        return f"{seconds * 1000:.1f} ms"
    return f"{seconds:.2f} s" if seconds < 10 else f"{seconds:.1f} s"


def header(*cells) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def row(*cells) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)

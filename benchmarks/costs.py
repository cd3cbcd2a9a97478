"""The CPU time, wall time and peak memory of a Python process with its workers."""

import os
import subprocess
import sys
from typing import NamedTuple

# A child inherits its parent's peak memory, so a small fresh process does the measuring.
METER = """import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(used.ru_utime + used.ru_stime, time.perf_counter() - started, megabytes)"""


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.cpu:5.1f} s CPU, {self.wall:5.1f} s wall, {self.megabytes:3.0f} MB"


def cost(runs: int, *arguments: str, plain: bool = False) -> Cost:
    """The cheapest of several runs of a Python process."""
    environment = os.environ | {"FIXTURESMITH_PURE_PYTHON": "1" * plain}
    command = [sys.executable, "-c", METER, sys.executable, *arguments]
    outputs = (subprocess.check_output(command, env=environment) for _ in range(runs))
    return min(Cost(*map(float, output.split())) for output in outputs)

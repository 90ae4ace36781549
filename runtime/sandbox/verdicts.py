"""What the warden tells the server before it ends a worker."""

import struct
from enum import IntEnum

REPORT = struct.Struct("!BQ")  # the verdict, and the worker's number


class Verdict(IntEnum):
    MEMORY = 1
    SCRATCH = 2

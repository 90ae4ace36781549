"""Reply times as a histogram. Each bucket is a tenth wider than the last, so a percentile is off by at most 5 %."""

import math
from collections.abc import Mapping
from itertools import accumulate

GROWTH = 1.1
LEAST_MILLISECONDS = 0.1


def bucket_of(milliseconds: float) -> int:
    return round(math.log(max(LEAST_MILLISECONDS, milliseconds), GROWTH))


def percentile(counts: Mapping[int, int], percent: int) -> float | None:
    """By the nearest rank."""
    buckets, total = sorted(counts), sum(counts.values())
    reached = zip(buckets, accumulate(counts[bucket] for bucket in buckets), strict=True)
    return next((round(GROWTH**bucket, 3) for bucket, so_far in reached if so_far * 100 >= total * percent), None)

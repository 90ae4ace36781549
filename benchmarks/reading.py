"""Times the reading of each file format at two sizes, each in a process of its own, with the memory that it takes.

.venv/bin/python -m benchmarks.reading [SUFFIX…]
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from runtime.knowledge.reading import passages_of
from tests.support import documents

SIZES = (5_000, 50_000)  # passages
WORDS = ["room", "breakfast", "guest", "arrival", "key", "parking", "Frühstück", "Gäste", "the", "with", "until"]


def sections(count):
    choose = random.Random(0).choices
    for number in range(count):
        yield f"Topic {number}", " ".join(f"{' '.join(choose(WORDS, k=11)).capitalize()}." for _ in range(6))


def rows(count):
    yield "Name", "Note", "Stock", "Price"
    for number, (name, text) in enumerate(sections(count)):
        yield name, text[:120], number % 50, number / 4


def pdf(count):
    texts = [f"# {title}\n{text}" for title, text in sections(count)]
    return documents.pdf(*("\n".join(texts[first : first + 7]) for first in range(0, count, 7)))


FORMATS = {
    ".txt": lambda count: "".join(f"{title}\n-----\n{text}\n\n" for title, text in sections(count)).encode("cp1252"),
    ".md": lambda count: "".join(f"## {title}\n\n{text}\n\n" for title, text in sections(count)).encode(),
    ".html": lambda count: "".join(f"<h2>{title}</h2><p>{text}</p>\n" for title, text in sections(count)).encode(),
    ".csv": lambda count: "".join(";".join(map(str, row)) + "\r\n" for row in rows(count)).encode("utf-8-sig"),
    ".xlsx": lambda count: documents.xlsx({"Prices": rows(count)}),
    ".docx": lambda count: documents.docx(*(part for title, text in sections(count) for part in (f"# {title}", text))),
    ".pdf": pdf,
}


def peak_megabytes():
    """Unlike `getrusage`, this does not start at the peak of the parent. Needs Linux."""
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def measure(file):
    list(passages_of(file.name, file.with_stem("first").read_bytes()))  # imports the reader
    before, began = peak_megabytes(), time.perf_counter()
    count = sum(1 for _ in passages_of(file.name, file.read_bytes()))
    seconds, megabytes = time.perf_counter() - began, peak_megabytes() - before
    size = file.stat().st_size / 1e6
    print(f"| {file.suffix} | {size:.1f} | {count:,} | {seconds:.2f} | {seconds / count * 1e6:.0f} | {megabytes:.0f} |")


def main(suffixes):
    print("| Format | File, MB | Passages | Seconds | µs a passage | Added memory, MB |\n|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for suffix in suffixes:
            file = Path(folder) / f"timed{suffix}"
            file.with_stem("first").write_bytes(FORMATS[suffix](3))
            for size in SIZES:
                file.write_bytes(FORMATS[suffix](size))
                sys.stdout.flush()
                subprocess.run([sys.executable, "-m", "benchmarks.reading", "--measure", file], check=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        measure(Path(sys.argv[2]))
    else:
        main(sys.argv[1:] or FORMATS)

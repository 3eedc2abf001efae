"""What the tests of the program share."""

import csv
import json
import os
import random
import shutil
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("FITPLOT_BUILD", ROOT / "out"))
PROGRAM = BUILD / "bin/fitplot"
DATA = Path(os.environ.get("FITPLOT_DATA", ROOT.parent / "shared/data"))
HOUSES = [ROOT / "assets/houses.csv", "--target", "price"]
SMALL = ["--size", "500x400"]
HOSTILE_NAMES = ["_base", "cost $5 to $9", "<b>a&b</b>", "=1+1"]

needs_data = unittest.skipUnless(DATA.is_dir(), "the public data sets are absent")
not_sanitized = unittest.skipIf(os.environ.get("FITPLOT_SANITIZED"), "not under a sanitizer")


def needs(program):
    return unittest.skipUnless(shutil.which(program), f"{program} is not installed")


def table(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


def noisy_predictions(rows, seed=0):
    draw = random.Random(seed).gauss
    return [(round(y, 4), round(y + draw(0, 0.5), 4)) for y in (draw(5, 2) for _ in range(rows))]


class Case(unittest.TestCase):
    """Each test runs in an empty folder of its own."""

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="fitplot-test-"))
        self.addCleanup(shutil.rmtree, self.folder)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def read(self, name):
        return (self.folder / name).read_bytes()

    def rows(self, name):
        return list(csv.DictReader(self.read(name).decode().splitlines()))

    def files(self):
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.rglob("*") if not path.is_dir())

    def tool(self, *command, status=0, env=None, **options):
        options = {"stdout": subprocess.PIPE, "encoding": "utf-8", "cwd": self.folder, **options}
        done = subprocess.run([str(word) for word in command], stderr=subprocess.PIPE, timeout=600,
                              env={**os.environ, **(env or {})}, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def fitplot(self, *arguments, **options):
        return self.tool(PROGRAM, *arguments, **options)

    def json(self, *arguments, **options):
        return json.loads(self.fitplot(*arguments, "--json", **options).stdout)

    def model(self, *arguments):
        return self.json(*arguments)["models"][0]

    def refused(self, *arguments, status=1, says=(), **options):
        """One clear line, and no new file."""
        before = self.files()
        message = self.fitplot(*arguments, status=status, **options).stderr
        self.assertEqual(len(message.splitlines()), 1, message)
        for words in [says] if isinstance(says, str) else says:
            self.assertIn(words, message)
        self.assertEqual(self.files(), before)

    def figure_text(self, *arguments, **options):
        """The words that are drawn, as a PDF reader finds them."""
        self.fitplot(*arguments, "-o", "text.pdf", **options)
        return " ".join(self.tool("pdftotext", "-raw", "text.pdf", "-").stdout.split())

    def warning(self, result, code):
        messages = [warning["message"] for warning in result["warnings"] if warning["code"] == code]
        self.assertTrue(messages, result["warnings"])
        return " ".join(messages)


class Image:
    """An 8-bit RGB or RGBA PNG."""

    def __init__(self, data):
        self.chunks, at = {}, 8
        while at < len(data):
            length, kind = struct.unpack(">I4s", data[at:at + 8])
            self.chunks[kind] = self.chunks.get(kind, b"") + data[at + 8:at + 8 + length]
            at += length + 12
        self.width, self.height, _, colour = struct.unpack(">IIBB", self.chunks[b"IHDR"][:10])
        self.channels = 4 if colour == 6 else 3
        raw, size = zlib.decompress(self.chunks[b"IDAT"]), self.width * self.channels + 1
        self.lines = []
        for start in range(0, len(raw), size):
            above = self.lines[-1] if self.lines else bytes(size)
            self.lines.append(self.unfilter(raw[start], bytearray(raw[start + 1:start + size]), above))

    def unfilter(self, kind, line, above):
        for i in range(len(line) if kind else 0):
            left, corner = (line[i - self.channels], above[i - self.channels]) if i >= self.channels else (0, 0)
            up = above[i]
            if kind == 4:
                guess = left if up == corner else min((left, up, corner), key=lambda n: abs(left + up - corner - n))
            else:
                guess = (left, up, (left + up) // 2)[kind - 1]
            line[i] = (line[i] + guess) % 256
        return line

    def pixel(self, x, y):
        return tuple(self.lines[y][x * self.channels:(x + 1) * self.channels])

    def blocks(self, side):
        """The mean red of each square."""
        reds = [line[::self.channels] for line in self.lines]
        return [sum(sum(line[x:x + side]) for line in reds[y:y + side]) / side**2
                for y in range(0, self.height - side + 1, side) for x in range(0, self.width - side + 1, side)]

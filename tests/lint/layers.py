"""Holds the includes under src/ to the table of layers in docs/architecture.md."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LIBRARY_HEADERS = {
    "Cairo": "cairo", "Pango": "pango", "libpng": "png.h", "ISA-L": "isa-l", "zlib": "zlib.h", "LAPACKE": "lapacke",
    "muparser": "muParser", "Jansson": "jansson", "xxHash": "xxhash",
}


def read_layers():
    rows = re.findall(r"^\| `(\w+)` \|[^|]*\|([^|]*)\|([^|]*)\|$", (ROOT / "docs/architecture.md").read_text(), re.M)
    return {name: ({name, *re.findall(r"`([\w.]+)`", layers)}, libraries) for name, layers, libraries in rows}


def faults(path, layers, libraries):
    for bracket, header in re.findall(r'^#include ([<"])(.*)[>"]', path.read_text(), re.M):
        if bracket == '"' and header.split("/")[0] not in layers:
            yield header
        if header.startswith("glib") and "base" not in layers:
            yield header
        yield from (header for name, start in LIBRARY_HEADERS.items()
                    if bracket == "<" and header.startswith(start) and name not in libraries)


def main():
    table = read_layers()
    found = [f"{path.relative_to(ROOT)} may not include {header}"
             for path in sorted(ROOT.glob("src/*/*.[ch]")) for header in faults(path, *table[path.parent.name])]
    sys.exit("\n".join(found) or 0)


if __name__ == "__main__":
    main()

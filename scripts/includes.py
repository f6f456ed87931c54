"""Checks that includes point one way, as docs/architecture.md says.

Usage: python3 scripts/includes.py, at the root of the source.
"""

import graphlib
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

LAYERS = ["arbitrator", "ckit", "adapters", "examples"]
# Inner libraries, which any adapter may use.
COMMON = Path("adapters/common")
# What the files of a folder may reach, even through other headers.
ONLY: dict[str, list[str]] = {
    "arbitrator/base": ["arbitrator/include"],
    "arbitrator/terms": ["arbitrator/include", "arbitrator/base"],
    "adapters/world": ["adapters/common", "arbitrator/include"],
}
NEVER = {"arbitrator/knowledge": "arbitrator/execution"}
STANDARD = """assert ctype errno float inttypes limits locale math setjmp stdalign stdarg stdbool
stddef stdint stdio stdlib stdnoreturn string""".split()
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])(.+?)[>"]')


@dataclass(frozen=True)
class Include:
    source: Path
    line: int
    name: str
    is_quoted: bool
    header: Path | None  # None if it is not the project's

    def fault(self, reason: str) -> str:
        return f"{self.source}:{self.line}: {self.name}: {reason}"


def is_public(path: Path) -> bool:
    return "/include/ckit/" in str(path)


def part_of(path: Path) -> Path:
    """The library or example that a file belongs to."""
    if path.parts[0] == "examples":
        return Path(*path.parts[:2])
    return next(folder for folder in path.parents if (folder / "CMakeLists.txt").exists())


def read_includes(source: Path, public: dict[str, Path]) -> Iterator[Include]:
    folders = [source.parent, part_of(source), Path("ckit"), Path("arbitrator"), COMMON, Path()]
    for line, text in enumerate(source.read_text("utf-8").splitlines(), 1):
        if match := INCLUDE.match(text):
            name, is_quoted = match[2], match[1] == '"'
            places = (Path(os.path.normpath(folder / name)) for folder in folders)
            header = public.get(name) or next((path for path in places if path.is_file()), None)
            yield Include(source, line, name, is_quoted, header)


def direct_fault(include: Include) -> str | None:
    source, header = include.source, include.header
    layer = source.parts[0]
    if header is None:
        if (source.parent / f"{include.name}.in").is_file():  # CMake makes it
            return None
        if include.is_quoted or include.name.startswith("ckit/"):
            return "no such header here or in a lower layer"
        if layer == "arbitrator" and include.name.removesuffix(".h") not in STANDARD:
            return "the arbitrator needs only standard C"
        return None
    if header.parts[0] not in LAYERS[: LAYERS.index(layer) + 1]:
        return f"{layer}/ must not include {header.parts[0]}/"
    if is_public(header):
        return None
    if is_public(source):
        return "a public header includes only public headers"
    shared = layer == "adapters" and header.is_relative_to(COMMON)
    if layer == "ckit" or shared or part_of(header) == part_of(source):
        return None
    return f"it is private to {part_of(header)}/"


def reached(header: Path, includes: dict[Path, list[Include]]) -> set[Path]:
    found, pending = {header}, [header]
    while pending:
        for include in includes.get(pending.pop(), []):
            if include.header and include.header not in found:
                found.add(include.header)
                pending.append(include.header)
    return found


def indirect_fault(include: Include, includes: dict[Path, list[Include]]) -> str | None:
    folder = "/".join(include.source.parts[:2])
    if include.header is None or folder not in ONLY | NEVER:
        return None
    for header in sorted(reached(include.header, includes)):
        other = "/".join(header.parts[:2])
        if NEVER.get(folder) == other or folder in ONLY and other not in [folder, *ONLY[folder]]:
            return f"{folder}/ must not reach {header}"
    return None


def cycle_faults(includes: list[Include]) -> Iterator[str]:
    uses: dict[Path, dict[Path, Include]] = {}
    for include in includes:
        if include.header and include.source.parts[0] == "adapters":
            user, used = part_of(include.source), part_of(include.header)
            if user != used:
                uses.setdefault(user, {}).setdefault(used, include)
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        cycle = error.args[1]
        for used, user in zip(cycle, cycle[1:]):
            yield uses[user][used].fault("it is part of a cycle between adapters")


def faults() -> Iterator[str]:
    sources = sorted(
        path
        for layer in LAYERS
        for path in Path(layer).rglob("*.[ch]")
        if "node_modules" not in path.parts
    )
    if not sources:
        yield "There is no source here."
    public = {str(path).partition("/include/")[2]: path for path in sources if is_public(path)}
    includes = {source: list(read_includes(source, public)) for source in sources}
    every = [include for source in sources for include in includes[source]]
    for include in every:
        if reason := direct_fault(include) or indirect_fault(include, includes):
            yield include.fault(reason)
    yield from cycle_faults(every)


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or 0)

"""Checks the Markdown pages: that their links and names exist, and that a test runs each block.

Usage: /usr/bin/python3 scripts/pages.py, at the root of the source. docs/architecture.md has the
marks that a block can have.
"""

import re
import sys
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

RUN_AS_THEY_STAND = ["c", "console", "sh", "yaml"]
EXEMPTIONS = ["machines", "ci"]
NAME = re.compile(r"(?<![\w.])(?:ckit|CKIT)_\w+")
HEADER = re.compile(r"<?(ckit/[\w/]+\.h)>?")
PATH = re.compile(r"(?:adapters|arbitrator|bench|examples|scripts|tests|\.ci)/[\w./-]*(?!\S)")
EXAMPLE = re.compile(r"examples/run (\w+)")
# Names that are in no public header: variables of the environment, and CMake's options and targets.
OTHER_NAME = re.compile(r'"(CKIT_\w+)["=]|\$\{(CKIT_\w+)|(?:option|add_executable)\((\w+)')


@dataclass(frozen=True)
class Block:
    line: int
    language: str
    mark: str
    argument: str
    text: str


def manual() -> list[Path]:
    return [Path("README.md"), *sorted(Path("docs").glob("*.md"))]


@cache
def tokens(page: Path) -> list[Token]:
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def spans(page: Path) -> Iterator[tuple[int, Token]]:
    """Each piece of running text, with the line where its paragraph or row begins."""
    line = 0
    for token in tokens(page):
        line = token.map[0] + 1 if token.map else line
        for child in token.children or []:
            yield line, child


def blocks(page: Path) -> Iterator[Block]:
    for token in tokens(page):
        if token.type in ("fence", "code_block") and token.map:
            language, _, rest = token.info.partition(" ")
            mark, _, argument = rest.partition("=")
            yield Block(token.map[0] + 1, language, mark, argument, token.content)


def anchors(page: Path) -> Iterator[str]:
    """As GitHub makes them from the headings."""
    seen: Counter[str] = Counter()
    for token, title in zip(tokens(page), tokens(page)[1:]):
        if token.type == "heading_open":
            words = "".join(child.content for child in title.children or [])
            anchor = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
            yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1


@cache
def headers() -> list[Path]:
    folders = [Path("arbitrator"), Path("ckit"), Path("adapters")]
    return [path for folder in folders for path in folder.glob("**/include/ckit/*.h")]


@cache
def names() -> set[str]:
    known = {name for path in headers() for name in NAME.findall(path.read_text("utf-8"))}
    for path in [Path("CMakeLists.txt"), *Path("adapters").rglob("*"), *Path("tests").rglob("*")]:
        if path.suffix in (".c", ".py", ".txt") and "node_modules" not in path.parts:
            text = path.read_text("utf-8")
            known.update("".join(groups) for groups in OTHER_NAME.findall(text))
            known.update(f"ckit_{name}" for name in re.findall(r"ckit_adapter\((\w+)", text))
    return known


def link_faults(page: Path, link: str) -> Iterator[str]:
    url = urlsplit(link)
    target = page.parent / unquote(url.path) if url.path else page
    if url.scheme:
        return
    if not target.exists():
        yield f"{link} leads to no file"
    elif url.fragment and (target.suffix != ".md" or unquote(url.fragment) not in anchors(target)):
        yield f"{link} leads to no heading"


def name_faults(code: str) -> Iterator[str]:
    if (path := PATH.match(code)) and not Path(path[0]).exists():
        yield f"there is no {path[0]}"
    elif (example := EXAMPLE.match(code)) and not Path("examples", example[1]).is_dir():
        yield f"there is no example {example[1]}"
    elif (header := HEADER.fullmatch(code)) and not any(h.match(header[1]) for h in headers()):
        yield f"there is no header {header[1]}"
    elif not code.endswith(".py"):
        for name in NAME.findall(code):
            is_prefix = name.endswith("_") and any(known.startswith(name) for known in names())
            if name not in names() and not is_prefix:
                yield f"nothing is named {name}"


def is_excerpt(block: Block) -> bool:
    source = Path(block.argument)
    text = "\n" + source.read_text("utf-8") if source.is_file() else ""
    return any("\n" + textwrap.indent(block.text, " " * depth) in text for depth in range(9))


def reads(test: Path, page: Path) -> bool:
    return test.is_file() and page.name in test.read_text("utf-8")


def mark_fault(page: Path, found: list[Block], index: int) -> str | None:
    block = found[index]
    match block.mark:
        case "" if block.language not in RUN_AS_THEY_STAND:
            return "no test runs this block: give it a fence with a language and a mark"
        case "file" if not any(block.argument in other.text for other in found if other != block):
            return f"no other block uses {block.argument}"
        case "from" if not is_excerpt(block):
            return f"this is not in {block.argument}"
        case "by" if not reads(Path(block.argument), page):
            return f"there is no test {block.argument} that names this page"
        case "output" if index == 0 or found[index - 1].mark != "":
            return "output must follow a block that is run as it stands"
        case "synopsis" if block.language != "text":
            return "only text can be a synopsis"
        case "exempt" if block.argument not in EXEMPTIONS:
            return f"the reasons to be exempt are: {', '.join(EXEMPTIONS)}"
        case "" | "file" | "from" | "by" | "output" | "synopsis" | "exempt":
            return None
    return f"there is no mark {block.mark}"


def faults(page: Path) -> Iterator[tuple[int, str]]:
    for line, span in spans(page):
        if span.type in ("link_open", "image"):
            link = str(span.attrs.get("href") or span.attrs.get("src"))
            yield from ((line, fault) for fault in link_faults(page, link))
        elif span.type == "code_inline" and page in manual():
            yield from ((line, fault) for fault in name_faults(span.content))
    if page in manual():
        found = list(blocks(page))
        for index, block in enumerate(found):
            if fault := mark_fault(page, found, index):
                yield block.line, fault
    if page.parent.name == "docs" and f"]({page})" not in Path("README.md").read_text("utf-8"):
        yield 1, "the README does not list this page"


def main() -> int:
    pages = [*manual(), *sorted(Path("tests").glob("*/README.md"))]
    found = [f"{page}:{line}: {fault}" for page in pages for line, fault in faults(page)]
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())

"""The C surface: the symbols that each library exports, and what the headers declare."""
import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SYMBOLS, DECLARATIONS = HERE / "symbols.txt", HERE / "declarations.txt"
WHOLE_NUMBER = r" [-+<()\d ]*(U?INT\d+_M..|CKIT_(MILLI)?SECONDS\([*.\d ]*\))?[-+<()\d ]*"

# declarations.txt is C, in these macros. Sizes and offsets are those of 64-bit Linux.
PRELUDE = """
#define CHECK(holds, what) _Static_assert(holds, "broken promise: " what);
#define SAME(thing, ...) __builtin_types_compatible_p(__typeof__(thing), __VA_ARGS__)
#define LAYOUT(holds) (sizeof(long) != 8 || (holds))
#define HAS(name, ...) CHECK(SAME(name, __VA_ARGS__), #name)
#define FOLDED(name) (__builtin_constant_p(name) ? (name) : 0) /* a duration has floats in it */
#define VALUE(name, value) CHECK(FOLDED(name) == (value), #name)
#define LIMIT(name, least) CHECK(FOLDED(name) >= (least), #name)
#define STRUCT(type, size) CHECK(LAYOUT(sizeof(type) == size), #type)
#define TABLE(type, size) CHECK(LAYOUT(sizeof(type) >= size), #type)
#define FIELD(type, name, offset, ...) CHECK(LAYOUT(offsetof(type, name) == offset) && \\
    SAME(((type *)0)->name, __VA_ARGS__), #type "." #name)
"""


def output(*command, text=None):
    return subprocess.run(command, input=text, check=True, text=True, stdout=subprocess.PIPE).stdout


def headers(pattern="*.h"):
    layers = (ROOT / layer for layer in ("arbitrator", "ckit", "adapters"))
    return [path for layer in layers for path in sorted(layer.glob(f"**/include/ckit/{pattern}"))]


def search_path():
    return [f"-I{folder}" for folder in dict.fromkeys(path.parents[1] for path in headers())]


def library_name(path):
    return re.sub(r"(\.so)[.\d]*$", r"\1", Path(path).name)


def exported(libraries):
    """Lines of library and symbol. It leaves out what adapters share through ckit/private."""
    text = "".join(map(Path.read_text, headers("private/*.h")))
    private = re.findall(r"^CKIT_API [^(;]*?(\w+)\(", text, re.M)
    lines = set()
    for path in map(Path, libraries):
        scope = "--extern-only" if path.suffix == ".a" else "--dynamic"
        names = output("nm", scope, "--defined-only", "--format=just-symbols", path).split()
        lines |= {f"{library_name(path)} {name}" for name in set(names) - set(private)}
    return lines


def broken_declarations(*options):
    """The compiler's errors when the headers do not keep to declarations.txt; else nothing."""
    command = [os.environ.get("CC", "cc"), "-std=c11", "-fsyntax-only", *options, *search_path()]
    source = PRELUDE + DECLARATIONS.read_text()
    done = subprocess.run([*command, "-xc", "-"], input=source, text=True, capture_output=True)
    return done.stderr if done.returncode else ""


def fields_of(record):
    """With those of its anonymous unions and structs."""
    for inner in record.get("inner", []):
        if inner["kind"] == "RecordDecl":
            yield from fields_of(inner)
        elif inner["kind"] == "FieldDecl" and inner.get("name", "reserved") != "reserved":
            yield inner["name"], inner["type"]["qualType"]


def describe(node):
    """Yields the lines for one of clang's declarations, each with a C expression for its %lld."""
    kind, name = node["kind"], node.get("name", "")
    if kind == "EnumDecl":
        for value in node.get("inner", []):
            if value.get("name", "").startswith("CKIT_"):
                yield describe_constant(value["name"])
    elif not name.startswith("ckit"):
        return
    elif kind == "RecordDecl" and (fields := list(fields_of(node))):
        macro = "TABLE" if fields[0][0] == "size" else "STRUCT"
        yield f"{macro}({name}, %lld)", f"sizeof({name})"
        for field, spelling in fields:
            yield f"FIELD({name}, {field}, %lld, {spelling})", f"offsetof({name}, {field})"
    elif kind != "RecordDecl":
        spelling = re.sub(r" __attribute__.*", "", node["type"]["qualType"])
        yield f"HAS({name}, {spelling})", "0"


def describe_constant(name):
    may_rise = name.startswith("CKIT_MAX_") and name != "CKIT_MAX_PRIORITY"
    return f"{'LIMIT' if may_rise else 'VALUE'}({name}, %lld)", name


def describe_macros(includes):
    text = output("clang", "-dM", "-E", *search_path(), "-xc", "-", text=includes)
    for name, body in sorted(re.findall(r"^#define (CKIT_\w+)(.*)", text, re.M)):
        if re.fullmatch(WHOLE_NUMBER, body) and body.strip():
            yield describe_constant(name)
        elif body.strip():
            yield f"#ifndef {name}\n#error broken promise: {name}\n#endif", "0"


def record(libraries):
    """Needs clang, which reads the headers."""
    SYMBOLS.write_text("".join(f"{line}\n" for line in sorted(exported(libraries))))
    includes = "".join(f"#include <ckit/{path.name}>\n" for path in headers())
    dump = ["clang", "-Xclang", "-ast-dump=json", "-fsyntax-only", *search_path(), "-xc", "-"]
    nodes = json.loads(output(*dump, text=includes))["inner"]
    lines = [line for node in nodes for line in describe(node)] + list(describe_macros(includes))
    prints = "".join(f"printf({json.dumps(t + chr(10))}, (long long)({e}));" for t, e in lines)
    with tempfile.TemporaryDirectory() as folder:
        source = f"{includes}int main(void) {{ {prints} }}"
        output("clang", "-w", *search_path(), "-xc", "-", "-o", f"{folder}/print", text=source)
        DECLARATIONS.write_text(includes + output(f"{folder}/print"))

"""Serves puzzles to a Python solution."""

from __future__ import annotations

import ast
import builtins
import importlib
import io
import numbers
import os
import re
import reprlib
import sys
import threading
import time
import traceback
import types
from pathlib import Path
from typing import Any, Callable

SOLUTION = str(Path(__file__).with_name("keymaze_solution.py"))
FUNCTION = "shortestPathAllKeys"

# The judge imports each of these and all that is in it. Where two share a name, the later wins.
JUDGE_MODULES = (
    "typing",
    "string",
    "re",
    "collections",
    "heapq",
    "bisect",
    "copy",
    "math",
    "random",
    "itertools",
    "functools",
    "operator",
    "sys",
)
RECURSION_LIMIT = 550_000
STACK_BYTES = 255 << 20  # Windows refuses any more.

PYTHON_2_NAMES = {"xrange", "raw_input", "unichr", "basestring"}
PYTHON_2_ATTRIBUTES = {"iteritems", "iterkeys", "itervalues", "has_key", "maxint"}
PYTHON_2_SYNTAX = re.compile(r"\bprint\s+[\w'\"]|\blambda\s*\(|\bexcept\s+\w+\s*,|<>")


class LoadError(Exception):
    """The file is no solution, for a reason that needs no traceback."""


def python_2(line: int | None, sign: str) -> LoadError:
    return LoadError(f"{SOLUTION}:{line}: this is Python 2 ({sign}); only Python 3 is supported")


def parse(source: str) -> ast.Module:
    try:
        tree = ast.parse(source, SOLUTION)
    except SyntaxError as error:
        if PYTHON_2_SYNTAX.search(error.text or ""):
            raise python_2(error.lineno, (error.text or "").strip()) from None
        raise LoadError(f"{SOLUTION}:{error.lineno}:{error.offset}: {type(error).__name__}: {error.msg}") from None
    reject_python_2(tree)
    return tree


def reject_python_2(tree: ast.Module) -> None:
    """Finds what parses as Python 3 but could only fail in it, unless the file defines it."""
    uses: list[tuple[int, str]] = []
    defined: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            name, suspects, context = node.id, PYTHON_2_NAMES, node.ctx
        elif isinstance(node, ast.Attribute):
            name, suspects, context = node.attr, PYTHON_2_ATTRIBUTES, node.ctx
        else:
            defined.add(getattr(node, "name", ""))
            continue
        if isinstance(context, ast.Store):
            defined.add(name)
        elif name in suspects:
            uses.append((node.lineno, name))
    for line, name in sorted(uses):
        if name not in defined:
            raise python_2(line, name)


def judge_names() -> dict[str, Any]:
    modules = {name: importlib.import_module(name) for name in JUDGE_MODULES}
    names: dict[str, Any] = {}
    for module in modules.values():
        for name in getattr(module, "__all__", dir(module)):
            if not name.startswith("_") and not hasattr(builtins, name):
                names[name] = getattr(module, name)
    return {**names, **modules}


def load() -> Callable[[], Any]:
    """Runs the file, and returns what gives the function to call on the next puzzle."""
    module = sys.modules["solution"] = types.ModuleType("solution")
    names = vars(module)
    names.update(judge_names(), __file__=SOLUTION)
    tree = parse(Path(SOLUTION).read_text(encoding="utf-8"))
    exec(compile(tree, SOLUTION, "exec", dont_inherit=True), names)  # noqa: S102
    if hasattr(names.get("Solution"), FUNCTION):
        return lambda: getattr(names["Solution"](), FUNCTION)
    if callable(names.get(FUNCTION)):
        return lambda: names[FUNCTION]
    raise LoadError(f"{SOLUTION}: no function {FUNCTION}, by itself or in a class Solution")


def reply(text: str) -> None:
    sys.stdout.flush()
    os.write(1, f"\n\x1ekeymaze {text}\n".encode(errors="replace"))


def serve() -> None:
    puzzles, sys.stdin = sys.stdin, io.StringIO()
    next_function = load()
    reply("ready")
    for size in puzzles:
        grid = [puzzles.readline().rstrip() for _ in range(int(size.split()[0]))]
        solve = next_function()
        start = time.perf_counter_ns()
        answer = solve(grid)
        elapsed = time.perf_counter_ns() - start
        reply(f"{answer if isinstance(answer, numbers.Integral) else reprlib.repr(answer)} {elapsed}")


def report(error: BaseException) -> None:
    """Prints the last of the solution's own frames: a runaway recursion has half a million."""
    frames = [(f.f_code, line) for f, line in traceback.walk_tb(error.__traceback__)]
    for code, line in [frame for frame in frames if frame[0].co_filename == SOLUTION][-8:]:
        print(f"{SOLUTION}:{line}: in {code.co_name}", file=sys.stderr)
    print(*traceback.format_exception_only(type(error), error), sep="", end="", file=sys.stderr)


def serve_and_exit() -> None:
    status = 1
    try:
        serve()
        status = 0
    except LoadError as error:
        print(error, file=sys.stderr)
    except BaseException as error:  # noqa: BLE001
        sys.stdout.flush()
        report(error)
    finally:
        sys.stderr.flush()
        os._exit(status)  # Nothing less ends the process from a thread.


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    sys.setrecursionlimit(RECURSION_LIMIT)
    threading.stack_size(STACK_BYTES)
    thread = threading.Thread(target=serve_and_exit)
    thread.start()
    thread.join()

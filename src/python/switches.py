"""Finds the command-line switches that a setup.py looks for, without running it."""

import ast
import json
import re
import sys
from typing import Iterator, List, Set

# These belong to setuptools; a project that peeks at them has not made them features.
STANDARD = {"--debug", "--dry-run", "--force", "--help", "--help-commands", "--inplace"}
STANDARD |= {"--parallel", "--prefix", "--quiet", "--user", "--verbose", "--version"}


def name_of(node: ast.AST) -> str:
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def mentions_argv(node: ast.AST) -> bool:
    return any(name_of(inner) == "argv" for inner in ast.walk(node))


def switches_in(node: ast.AST) -> Iterator[str]:
    for inner in ast.walk(node):
        for _, value in ast.iter_fields(inner):
            if isinstance(value, str) and re.fullmatch(r"--[A-Za-z][\w-]*", value):
                yield value


def is_test_of_argv(node: ast.AST, readers: Set[str]) -> bool:
    if isinstance(node, ast.Compare):
        return mentions_argv(node)
    if not isinstance(node, ast.Call):
        return False
    return mentions_argv(node.func) or name_of(node.func) in readers


def find_switches(tree: ast.AST) -> List[str]:
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    readers = {"add_argument"} | {node.name for node in functions if mentions_argv(node)}
    tests = [node for node in ast.walk(tree) if is_test_of_argv(node, readers)]
    loops = [node for node in ast.walk(tree) if isinstance(node, ast.For) and mentions_argv(node)]
    tests += [loop.iter for loop in loops]
    return sorted({switch for test in tests for switch in switches_in(test)} - STANDARD)


def main(path: str) -> None:
    with open(path, "rb") as file:
        text = file.read()
    try:
        answer = json.dumps({"switches": find_switches(ast.parse(text))})
    except SyntaxError as error:
        answer = json.dumps({"error": error.msg, "line": error.lineno})
    print("\n@extbuild " + answer)


main(json.loads(sys.argv[1])["path"])

"""Finds the command-line switches that a setup.py looks for, without running it."""

import ast
import json
import re
import sys
from typing import Dict, Iterator, List, Set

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
            if isinstance(value, str) and re.fullmatch(r"--[A-Za-z][\w-]*=?", value):
                yield value


def is_test_of_argv(node: ast.AST, readers: Set[str]) -> bool:
    if isinstance(node, ast.Compare):
        return mentions_argv(node)
    if not isinstance(node, ast.Call):
        return False
    return mentions_argv(node.func) or name_of(node.func) in readers


def tests_each_word(node: ast.AST) -> Iterator[ast.AST]:
    """The tests of a word in a loop or a comprehension over the arguments."""
    for loop in getattr(node, "generators", [node] if isinstance(node, ast.For) else []):
        if not mentions_argv(loop.iter):
            continue
        yield loop.iter
        words = {name_of(inner) for inner in ast.walk(loop.target)} - {""}
        for inner in ast.walk(node):
            subject = inner.func if isinstance(inner, ast.Call) else inner
            if isinstance(inner, (ast.Call, ast.Compare)) and words & set(
                map(name_of, ast.walk(subject))
            ):
                yield inner


def values_of_names(tests: List[ast.AST], nodes: List[ast.AST]) -> Iterator[ast.AST]:
    """What a variable that is sought in the arguments was set to, or loops over."""
    bound: Dict[str, List[ast.AST]] = {}
    for node in nodes:
        if isinstance(node, (ast.For, ast.comprehension)):
            for name in ast.walk(node.target):
                bound.setdefault(name_of(name), []).append(node.iter)
        elif isinstance(node, ast.Assign):
            bound.setdefault(name_of(node.targets[0]), []).append(node.value)

    pending: List[ast.AST] = [test.left for test in tests if isinstance(test, ast.Compare)]
    while pending:
        for name in ast.walk(pending.pop()):
            if isinstance(name, ast.Name):
                values = [each for each in bound.pop(name.id, []) if not mentions_argv(each)]
                pending += values
                yield from values


def takes_next_word(node: ast.AST) -> bool:
    """As argv[argv.index("--name") + 1] does, and add_argument unless it has an action."""
    if isinstance(node, ast.Call) and name_of(node.func) == "add_argument":
        return not {"action", "nargs"} & {keyword.arg for keyword in node.keywords}
    return (
        isinstance(node, ast.BinOp)
        and isinstance(node.op, ast.Add)
        and isinstance(node.left, ast.Call)
        and name_of(node.left.func) == "index"
    )


def find_switches(tree: ast.AST) -> Dict[str, List[str]]:
    nodes = list(ast.walk(tree))
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    readers = {"add_argument"} | {node.name for node in functions if mentions_argv(node)}
    tests = [node for node in nodes if is_test_of_argv(node, readers)]
    tests += [test for node in nodes for test in tests_each_word(node)]
    tests += list(values_of_names(tests, nodes))

    found = {switch for test in tests for switch in switches_in(test)}
    found = {switch for switch in found if switch.rstrip("=") not in STANDARD}
    valued = {switch for node in filter(takes_next_word, nodes) for switch in switches_in(node)}
    valued |= {switch for switch in found if switch.endswith("=")}
    return {"switches": sorted(found), "with_values": sorted(valued)}


def main(path: str) -> None:
    with open(path, "rb") as file:
        text = file.read()
    try:
        answer = json.dumps(find_switches(ast.parse(text)))
    except SyntaxError as error:
        answer = json.dumps({"error": error.msg, "line": error.lineno})
    print("\n@extbuild " + answer)


main(json.loads(sys.argv[1])["path"])

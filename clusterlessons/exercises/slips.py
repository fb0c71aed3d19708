"""Prove the cause of a wrong answer: mend one common slip, and see whether it then passes."""

import ast
import copy
import inspect
import io
import textwrap
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from typing import Any, TypeAlias

from clusterlessons.exercises.attempt import Halted
from clusterlessons.exercises.wording import NotYet

SECONDS = 1  # after which no further mend is tried
Mends: TypeAlias = Iterator[tuple[dict[str, Any], str]]  # a node's new fields, and the cause


def proven_slip(answer: Any, judge: Callable[[Any], None]) -> str:
    """The slip that alone keeps the answer from passing, if it is a common one."""
    began = time.thread_time()
    for mended, cause in _mended(answer):
        try:
            with redirect_stdout(io.StringIO()):
                judge(mended)
            return cause
        except Halted:
            break
        except NotYet:
            if time.thread_time() - began > SECONDS:
                break
    return ""


def _mended(answer: Any) -> Iterator[tuple[Any, str]]:
    if not inspect.isfunction(answer) or answer.__closure__ or answer.__name__ == "<lambda>":
        return
    try:
        lines, first = inspect.getsourcelines(answer)
        tree = ast.increment_lineno(ast.parse(textwrap.dedent("".join(lines))), first - 1)
    except (OSError, SyntaxError):
        return
    for slip in (_early_return, _repeated_labels, _integer_array, _wrong_axis):
        for place, node in enumerate(ast.walk(tree)):
            for fields, cause in slip(node, tree):
                mended = copy.deepcopy(tree)
                vars(list(ast.walk(mended))[place]).update(fields)
                code = compile(ast.fix_missing_locations(mended), inspect.getfile(answer), "exec")
                made: dict[str, Any] = {}
                exec(code, answer.__globals__, made)
                yield made.popitem()[1], cause


def _early_return(node: ast.AST, _: ast.AST) -> Mends:
    if not isinstance(node, ast.For | ast.While) or node.orelse:
        return
    *body, last = node.body
    inner = last.body[-1] if isinstance(last, ast.For | ast.While) else None
    if isinstance(inner, ast.Return):
        last = copy.deepcopy(last)
        vars(last)["body"] = vars(last)["body"][:-1] or [ast.Pass()]
        body, last = [*body, last], inner
    if body and isinstance(last, ast.Return):
        cause = (
            f"The return on line {last.lineno} is inside the loop, which therefore ends in its "
            "first turn. Indent it less, so that it comes after the loop."
        )
        yield {"body": body, "orelse": [last]}, cause


def _repeated_labels(node: ast.AST, _: ast.AST) -> Mends:
    if isinstance(node, ast.For | ast.comprehension) and isinstance(node.iter, ast.Name):
        name = node.iter.id
        cause = (
            f"The loop on line {node.iter.lineno} takes a turn for every entry of {name}, so it "
            f"meets each cluster many times. Loop over np.unique({name})."
        )
        yield {"iter": _expression(f"__import__('numpy').unique({name})")}, cause


def _integer_array(node: ast.AST, tree: ast.AST) -> Mends:
    filled = {
        ast.unparse(entry.value)
        for entry in ast.walk(tree)
        if isinstance(entry, ast.Subscript) and isinstance(entry.ctx, ast.Store)
    }
    if isinstance(node, ast.Assign) and (name := ast.unparse(node.targets[0])) in filled:
        cause = (
            f"On line {node.lineno}, {name} is made an array of integers, which cuts the "
            "decimals off whatever is stored in it. Make it with dtype=float."
        )
        value = f"({ast.unparse(node.value)})"
        yield {"value": _expression(f"{value}.astype(float, casting='safe')")}, cause


def _wrong_axis(node: ast.AST, _: ast.AST) -> Mends:
    if not isinstance(node, ast.Call) or not isinstance(node.func, ast.Attribute):
        return
    method = node.func.attr
    if method not in ("sum", "mean", "median", "min", "max", "argmin", "argmax", "std", "norm"):
        return
    arguments = [value for value in node.args if not isinstance(value, ast.Constant)]
    others = [keyword for keyword in node.keywords if keyword.arg != "axis"]
    if method == "norm":
        arguments = node.args  # its second argument is no axis
    for axis in (0, 1, 2, None):
        keywords = [*others, ast.keyword("axis", ast.Constant(axis))]
        needs = "no axis" if axis is None else f"axis={axis}"
        cause = f"The {method} on line {node.func.end_lineno} runs over the wrong axis."
        yield {"args": arguments, "keywords": keywords}, f"{cause} It needs {needs}."
    if all(keyword.arg != "keepdims" for keyword in node.keywords):
        cause = f"The {method} on line {node.func.end_lineno} drops an axis. Add keepdims=True."
        yield {"keywords": [*node.keywords, ast.keyword("keepdims", ast.Constant(True))]}, cause


def _expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body

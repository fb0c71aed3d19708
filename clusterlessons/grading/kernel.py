"""The part of grading that runs in the student's kernel."""

import ast
import os

from IPython import get_ipython

GUARD = "try: pass\nexcept Exception: get_ipython().showtraceback()"


class GoOnAfterErrors(ast.NodeTransformer):
    """Runs each statement of a cell even if one before it failed.

    Otherwise one import that only the student's machine has would undo all the imports below it.
    """

    def visit_Module(self, cell: ast.Module) -> ast.Module:
        cell.body[:-1] = map(_guarded, cell.body[:-1])  # the last one's value is still shown
        return cell


def _guarded(statement: ast.stmt) -> ast.stmt:
    if getattr(statement, "module", None) == "__future__":
        return statement
    guard = ast.parse(GUARD).body[0]
    guard.body = [statement]  # type: ignore[attr-defined]
    return guard


def prepare() -> None:
    os.environ["CLUSTERLESSONS_MARKING"] = "1"  # tells hand_in that its answer will meet the key
    get_ipython().ast_transformers.append(GoOnAfterErrors())

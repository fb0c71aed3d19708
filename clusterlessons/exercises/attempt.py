"""Run a learner's function, and turn whatever goes wrong into feedback."""

import copy
import dis
import inspect
import re
import traceback
import warnings
from itertools import pairwise
from typing import Any

import numpy as np

from clusterlessons.exercises.compare import close
from clusterlessons.exercises.watch import Endless, Rules, Stopped, Watch
from clusterlessons.exercises.wording import NotYet, describe, show

USUAL_ERRORS = {  # a pattern in Python's message, and what it most often means in an exercise
    "^NameError": "Check that name's spelling. If an earlier cell defines or imports it, choose "
    "Run > Run All Above Selected Cell: a notebook forgets its names when it is shut down.",
    r"bitwise_xor|for \^": "In Python a power is written **, not ^.",
    "truth value of an array": "On arrays, write ~, & and | in place of not, and, or.",
    "TypeError.*('list' and|and 'list'|list indices)": "Make that list an array, with np.array.",
}


class Halted(NotYet):
    """The run was stopped, so there is no result to find a cause for."""


class Attempt:
    """A learner's function. Call it with named arguments, which it gets as copies, in order."""

    def __init__(self, answer: Any, rules: Rules) -> None:
        if not callable(answer):
            raise NotYet(
                "check needs the function itself: its name, with no parentheses after it. "
                f"It was given {show(answer)}."
            )
        self.answer, self.rules = answer, rules
        self.given_rng = False
        self.random_case: dict[str, Any] = {}  # the last call in which it drew from rng

    def __call__(self, **case: Any) -> Any:
        given, state = {name: _fresh(value) for name, value in case.items()}, _rng_state(case)
        try:
            with warnings.catch_warnings(action="ignore"):
                result = Watch(self.answer, list(given.values()), self.rules).run()
        except NotYet:
            raise
        except Endless as stop:
            raise Halted(f"For\n{describe(case)}\n{stop}") from None
        except Stopped as stop:
            raise Halted(str(stop)) from None
        except (Exception, SystemExit) as error:
            advice = (why for sign, why in USUAL_ERRORS.items() if re.search(sign, _name(error)))
            raise NotYet(f"For\n{describe(case)}\n{self._trace(error)}", next(advice, "")) from None
        if result is None:
            raise NotYet("Your function returned nothing. End it with a return statement.")
        for name, value in case.items():
            if isinstance(value, np.ndarray) and value.tobytes() != given[name].tobytes():
                raise NotYet(
                    f"Your function changed its argument {name}, which the caller still needs. "
                    f"Work on {name}.copy(), or build a new array."
                )
        self.given_rng |= state is not None
        if state != _rng_state(case):
            self.random_case = case
        return result

    def require_rng(self) -> None:
        """A function that was given `rng` must have drawn from it, and from nothing else."""
        if not self.given_rng:
            return
        if not self.random_case:
            raise NotYet(
                "Your function never draws from the rng that it is given, so the caller's seed "
                "has no effect. Take every random number from rng."
            )
        for seed in range(2):
            once, again = (
                self(**self.random_case | {"rng": np.random.default_rng(seed)}) for _ in range(2)
            )
            if not (close(once, again) or repr(once) == repr(again)):
                raise NotYet(
                    "The same seed gave different results. "
                    "Take every random number from rng, so that a run can be repeated."
                )

    def _trace(self, error: BaseException) -> str:
        names = getattr(self.answer, "__globals__", None)
        frames = [at for at in traceback.walk_tb(error.__traceback__) if at[0].f_globals is names]
        problem = f"    {_name(error)}"
        if not frames:
            return f"your function could not be called. Keep its def line as given.\n{problem}"
        steps = traceback.StackSummary.extract(iter(frames))
        lines = dict.fromkeys(f"line {step.lineno},\n    {step.line}\n" for step in steps)
        return f"your {'led to '.join(lines)}raised\n{problem}"


def _name(error: BaseException) -> str:
    """An error as Python writes it, less the path to a function inside one of our checks."""
    return re.sub(r"\w+\.<locals>\.", "", f"{type(error).__name__}: {error}")


def _rng_state(case: dict[str, Any]) -> Any:
    """What changes when a call's generator is drawn from, or spawns others."""
    if "rng" not in case:
        return None
    bits = case["rng"].bit_generator
    return bits.state, bits.seed_seq.n_children_spawned


def _fresh(value: Any) -> Any:
    """A copy of an array, table or list. A Generator is shared, so that repeated calls differ."""
    copied = isinstance(value, np.ndarray | list) or hasattr(value, "to_numpy")
    return copy.deepcopy(value) if copied else value


def is_blank(answer: Any) -> bool:
    """Is the answer `...`, or a function that is only `...` or still has a `name = ...` in it?"""
    if not inspect.isfunction(answer):
        return answer is ...
    steps = [step for step in dis.get_instructions(answer) if step.opname not in ("RESUME", "NOP")]
    if len(steps) <= 2 and "CONST" in steps[0].opname and steps[0].argval in (None, ...):
        return True
    return any(
        step.argval is ... and after.opname.startswith(("STORE_FAST", "STORE_DEREF", "RETURN"))
        for step, after in pairwise(steps)
    )

"""The entry point of the `clusterlessons` command. The commands themselves are in commands/."""

import argparse
import io
import sys
from collections.abc import Sequence

from clusterlessons.commands import assignments, audit, grade, homework, start


def main(arguments: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may not fit the code page
    parser = argparse.ArgumentParser("clusterlessons", description="Lessons on clustering.")
    commands = parser.add_subparsers(dest="command", required=True)
    for module in (start, audit, assignments, homework, grade):
        module.add_command(commands)
    command, others = parser.parse_known_args(arguments)
    if "words" in command:  # it passes on what it does not know
        command.words = others
    else:
        command = parser.parse_args(arguments)
    try:
        command.run(command)
    except ValueError as error:
        parser.error(str(error))
    except BrokenPipeError:  # the reader, such as head, has seen enough
        parser.exit(1)
    except OSError as error:
        parser.exit(1, f"clusterlessons: {error}. Choose a folder that you can write to.\n")

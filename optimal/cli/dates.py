"""Asking which way round a date is."""

import sys
from collections.abc import Callable
from typing import TypeVar

import click

from optimal.base.dates import AmbiguousDateError, DateOrder

Result = TypeVar("Result")


def asking_order(read: Callable[[DateOrder | None], Result], order: DateOrder | None) -> Result:
    """Call `read`. If day and month are ambiguous and someone is at the terminal, ask them and call it again."""
    try:
        return read(order)
    except AmbiguousDateError as error:
        if not (sys.stdin and sys.stdin.isatty() and sys.stderr and sys.stderr.isatty()):
            raise
        orders: click.Choice[DateOrder] = click.Choice(["dmy", "mdy"], case_sensitive=False)
        return read(click.prompt(f"{error.doubt} Is the day first, or the month?", type=orders, err=True))

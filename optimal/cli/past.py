"""`optimal past`: the user's own record of the daily game's answers."""

from datetime import date

import click

from optimal.base.errors import notice
from optimal.base.files import file_name
from optimal.cli.dates import asking_order
from optimal.cli.options import date_order_option, json_option
from optimal.cli.output import emit_json
from optimal.formats.dates import DateOrder, parse_date
from optimal.formats.past_answers import read_past
from optimal.game.daily import record
from optimal.game.daily.answers import checked
from optimal.game.daily.past import Past


@click.group("past", invoke_without_command=True)
@click.pass_context
def command(ctx: click.Context) -> None:
    """Keep the daily game's past answers. `--words daily` reads them, after the shipped ones.

    \b
      optimal past add crane                    today's answer
      optimal past add slate --date yesterday
      optimal past import answers.csv
    """
    if ctx.invoked_subcommand is None:
        ctx.invoke(list_answers)


@command.command("add")
@click.argument("word")
@click.option("--date", "day", metavar="DATE", default="today", show_default=True, help="The day of the puzzle.")
@date_order_option
@json_option
def add_answer(word: str, day: str, date_order: DateOrder | None, as_json: bool) -> None:
    """Record one answer."""
    _report("added", record.add([checked(_day(day, date_order), word)]), as_json)


@command.command("import")
@click.argument("file")
@date_order_option
@json_option
def import_answers(file: str, date_order: DateOrder | None, as_json: bool) -> None:
    """Record every answer in FILE: text, CSV or JSON, with or without dates; - is stdin."""
    _report("added", record.add(asking_order(lambda order: read_past(file, order), date_order)), as_json)


@command.command("remove")
@click.argument("word")
@click.option("--date", "day", metavar="DATE", help="Only on this day, for a word that was the answer twice.")
@date_order_option
@json_option
def remove_answer(word: str, day: str | None, date_order: DateOrder | None, as_json: bool) -> None:
    """Take an answer out of your record."""
    _report("removed", record.remove(word, None if day is None else _day(day, date_order)), as_json)


@command.command("list")
@click.option("--all", "everything", is_flag=True, help="The shipped answers too.")
@json_option
def list_answers(everything: bool, as_json: bool) -> None:
    """Print your record, in a form that `import` reads."""
    answers = Past.gather().answers if everything else record.recorded()
    if as_json:
        _report("answers", record.Change(answers, ""), as_json)
        return
    for day, word in answers:
        click.echo(f"{day}  {word}" if day else word)
    own = f"Your record is {file_name(record.path())}." if record.recorded() else "You have recorded none."
    click.echo(f"{Past.gather().summary} {own}", err=True)


def _day(text: str, order: DateOrder | None) -> date:
    return asking_order(lambda chosen: parse_date(text, chosen), order)


def _report(key: str, change: record.Change, as_json: bool) -> None:
    for message in change.notices:
        notice(message)
    past = Past.gather()
    if as_json:
        emit_json({key: [answer.to_dict() for answer in change.answers], "past_through": str(past.through)})
    else:
        click.echo(f"{change.message}\n{past.summary}")

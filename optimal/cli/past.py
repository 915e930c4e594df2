"""`optimal past`: the user's own record of the daily game's answers."""

import click

from optimal.api.past import add_past, import_past, remove_past, solve_ahead
from optimal.base.dates import DateOrder
from optimal.base.files import file_name
from optimal.cli.options import date_order_option, encoding_option, json_option
from optimal.cli.output import emit_json
from optimal.cli.prompts import asking_order
from optimal.game.daily import record
from optimal.game.daily.past import Past


@click.group("past", invoke_without_command=True)
@click.pass_context
def command(ctx: click.Context) -> None:
    """Keep the daily game's past answers, so that advice on today's game knows them.

    \b
      optimal past add crane                    today's answer
      optimal past add slate --date yesterday
      optimal past import answers.csv
      optimal past remove --date yesterday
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
    _report("added", asking_order(lambda order: add_past(word, day, order), date_order), as_json)


@command.command("import")
@click.argument("file")
@encoding_option
@date_order_option
@json_option
def import_answers(file: str, date_order: DateOrder | None, as_json: bool) -> None:
    """Record every answer in FILE: text, a spreadsheet or JSON, with or without dates; - is stdin.

    Nothing is recorded if one is for a day to come, or for a day that had another word.
    """
    _report("added", asking_order(lambda order: import_past(file, order), date_order), as_json)


@command.command("remove")
@click.argument("word", required=False)
@click.option("--date", "day", metavar="DATE", help="The answer of this day.")
@click.option("--after", metavar="DATE", help="Every answer after this day.")
@date_order_option
@json_option
def remove_answer(
    word: str | None, day: str | None, after: str | None, date_order: DateOrder | None, as_json: bool
) -> None:
    """Take answers out of your record, by their word or their day."""
    _report("removed", asking_order(lambda order: remove_past(word, day, after, order), date_order), as_json)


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


def _report(key: str, change: record.Change, as_json: bool) -> None:
    past = Past.gather()
    if as_json:
        emit_json({key: [answer.to_dict() for answer in change.answers], "past_through": str(past.through)})
    else:
        click.echo(f"{change.message}\n{past.summary}")
    if change.answers and key != "answers":
        solve_ahead()

"""`geduld` and `geduld play`: the two ways of playing alone."""

from typing import TYPE_CHECKING

import click

import geduld
from geduld.cli import left_behind, shell_completion
from geduld.cli.language import chosen_language, chosen_words
from geduld.cli.options import check_daily, game_name, record_or_link, source_arguments, wish_for
from geduld.cli.parsing import Subcommand, Subcommands
from geduld.cli.values import PORT
from geduld.engine.records import read_number
from geduld.engine.variant import Variant

if TYPE_CHECKING:
    from geduld.play.session import Session


@click.command(cls=Subcommands, invoke_without_command=True)
@click.option("--port", type=PORT)
@click.option("--no-browser", is_flag=True)
@click.option("--phone", is_flag=True)
@click.option("--phone-address", metavar="ADDRESS")
@click.option("--forget-phones", is_flag=True)
@click.option("--version", is_flag=True)
@click.option("--install-completion", is_flag=True)
@click.option("--show-completion", is_flag=True)
@click.pass_context
def browser(
    ctx: click.Context,
    port: int | None,
    no_browser: bool,
    phone: bool,
    phone_address: str | None,
    forget_phones: bool,
    version: bool,
    install_completion: bool,
    show_completion: bool,
) -> None:
    """`geduld` itself. With no further command, it opens the table in the browser."""
    if not (version or install_completion or show_completion):
        left_behind.mention(ctx.invoked_subcommand)
    if version:
        print(f"geduld {geduld.__version__}")
    elif install_completion:
        shell_completion.install(ctx.command)
    elif show_completion:
        shell_completion.show(ctx.command)
    elif forget_phones:
        from geduld.server.private import phone_key

        phone_key.forget_phones()
        print(chosen_words()("phone.forgotten"))
    elif ctx.invoked_subcommand is None:
        from geduld.server.private import serving

        words, phone = chosen_words(), phone or phone_address is not None
        serving.serve(port, words, open_browser=not no_browser, phone=phone, address=phone_address)
    else:
        return
    ctx.exit()


@click.command(cls=Subcommand)
@source_arguments(required=False)
def play(source: str | None, deal: str | None, level: int | None, rules: str | None) -> None:
    """Play by typed commands, in the terminal or from a pipe."""
    from geduld.cli import typed_play
    from geduld.play.actions import access, daily, deals, friends, own_patiences

    name = game_name(source) if source else None
    record = record_or_link(source, deal, level, rules) if source and not name else None
    wish = wish_for(deal)
    number = None if wish or deal in (None, "daily") else read_number(str(deal).strip())

    async def opening(session: "Session") -> None:
        wanted = name or access.at_table(session).patience.key
        if name:
            own_patiences.take_in(session, session.patience(name))
        check_daily(Variant.of(wanted, level, rules or ""), deal)
        session.house_rules |= {} if rules is None else {wanted: rules}
        if isinstance(record, str):
            await friends.open_link(session, record)
        elif record:
            await deals.load(session, record)
        elif number:
            await deals.start_deal(session, wanted, number, level)
        elif deal == "daily":
            await daily.start_daily(session, wanted)
        elif wish:
            await deals.start_wished(session, wanted, level, wish)
        else:
            session.levels |= {wanted: level} if level else {}
            await deals.switch(session, wanted)

    chosen = (source, deal, level, rules) != (None, None, None, None)
    typed_play.play(opening if chosen else None, chosen_language())

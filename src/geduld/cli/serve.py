"""`geduld serve`: shared tables."""

from pathlib import Path

import click

from geduld.cli.language import chosen_words
from geduld.cli.parsing import Subcommand
from geduld.cli.values import COUNT, PATH, PORT, Seconds
from geduld.engine.errors import Refusal
from geduld.engine.game import patience_named
from geduld.engine.patience import Patience
from geduld.engine.spelling import excerpt
from geduld.server.limits import ServerLimits

_USUAL = ServerLimits()


@click.command(cls=Subcommand)
@click.option("--host", metavar="ADDRESS", default="127.0.0.1")
@click.option("--port", type=PORT, default=8436)
@click.option("--telnet-port", type=PORT, default=2336)
@click.option("--certificate", type=PATH, metavar="FILE")
@click.option("--key", type=PATH, metavar="FILE")
@click.option("--public-url", metavar="URL")
@click.option("--proxy", metavar="ADDRESS")
@click.option("--trusted-network", is_flag=True)
@click.option("--registration/--no-registration", default=True)
@click.option("--guests/--no-guests", default=True)
@click.option("--idle-seconds", type=Seconds(0, 10**9), default=_USUAL.idle_seconds)
@click.option("--max-tables", type=COUNT, default=_USUAL.tables)
@click.option("--max-connections", type=COUNT, default=_USUAL.connections)
@click.option("--max-per-address", type=COUNT, default=_USUAL.connections_per_address)
@click.option("--solver-seconds", type=Seconds(1), default=_USUAL.solver_seconds_per_minute)
@click.option("--workers", type=COUNT, default=2)
@click.option("--patience", "patiences", type=PATH, metavar="FILE", multiple=True)
def serve(
    host: str,
    port: int,
    telnet_port: int,
    certificate: Path | None,
    key: Path | None,
    public_url: str | None,
    proxy: str | None,
    trusted_network: bool,
    registration: bool,
    guests: bool,
    idle_seconds: float,
    max_tables: int,
    max_connections: int,
    max_per_address: int,
    solver_seconds: float,
    workers: int,
    patiences: tuple[Path, ...],
) -> None:
    """Run shared tables for browsers and telnet clients."""
    from geduld.server.accounts import passwords
    from geduld.server.shared import Options, run

    words = chosen_words()
    passwords.hasher()
    rules = ServerLimits(
        idle_seconds=idle_seconds,
        tables=max_tables,
        connections=max_connections,
        connections_per_address=max_per_address,
        solver_seconds_per_minute=solver_seconds,
        registration=registration,
        guests=guests,
        patiences=_offered(patiences),
    )
    options = Options(
        host, port, telnet_port, certificate, key, public_url, proxy, trusted_network, workers
    )
    run(options, rules, words)


def _offered(files: tuple[Path, ...]) -> tuple[Patience, ...]:
    found: dict[str, Patience] = {}
    for file in files:
        try:
            patience = patience_named(file)
        except Refusal as why:
            raise Refusal("in_source", word=excerpt(file, 100), why=why) from None
        if found.setdefault(patience.name, patience) != patience:
            raise Refusal("patience_name_twice", word=patience.name)
    return tuple(patience for patience in found.values() if patience.is_own)

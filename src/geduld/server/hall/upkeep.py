"""What a shared server does by itself: it runs races, ends sign-ins, tidies and finds deals."""

import asyncio
import itertools
from contextlib import suppress

from geduld.engine.errors import Refusal
from geduld.server.hall import midnight
from geduld.server.hall.admission import Admission
from geduld.server.hall.lobby import Lobby
from geduld.server.hall.room import SharedRoom
from geduld.solver.questions import WinnableDeal
from geduld.store import StoreError
from geduld.workers.pool import START_DELAY

ROUND_SECONDS = 1
EXPIRY_ROUNDS = 60
TIDY_SECONDS = 300


async def keep_up(room: SharedRoom) -> None:
    """Run until cancelled. `Health` logs a failure of the database, and the next round retries."""
    await asyncio.gather(
        _watch_sign_ins(room.admission),
        _tidy(room),
        _keep_reserve(room.lobby),
        midnight.follow_days(room.lobby),
        room.races.stewards.run(),
    )


async def reserve_a_deal(lobby: Lobby) -> None:
    """Wait until the reserve lacks an easy deal, and find one. That costs nobody's share."""
    services = lobby.services
    variant = await services.reserve.shortage()
    question = WinnableDeal(
        variant, services.policy.last_deal, services.limits.winnable_deal, "easy"
    )
    services.reserve.add(variant, await lobby.solver_time.free.ask(question))


async def _keep_reserve(lobby: Lobby) -> None:
    await asyncio.sleep(START_DELAY)
    while True:
        try:
            await reserve_a_deal(lobby)
        except Refusal:  # there is no solver, or it has failed
            await asyncio.sleep(TIDY_SECONDS)


async def _watch_sign_ins(admission: Admission) -> None:
    """Check everyone once a minute, and at once when `geduld admin` has written something."""
    lobby, checked = admission.lobby, None
    for count in itertools.count():
        with suppress(StoreError):
            version = lobby.store.database.value("PRAGMA data_version")
            if version != checked or count % EXPIRY_ROUNDS == 0:
                await lobby.services.slicer.collect(admission.dismiss_lapsed())
                checked = version
        await asyncio.sleep(ROUND_SECONDS)


async def _tidy(room: SharedRoom) -> None:
    while True:
        room.talk.tidy()
        room.races.entries.tidy()
        room.lobby.tidy()
        with suppress(StoreError):
            await room.lobby.services.slicer.collect(room.admission.tidy())
        await asyncio.sleep(TIDY_SECONDS)

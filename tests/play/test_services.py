"""`play` works with whatever it is handed, and needs nothing of a server."""

import subprocess
import sys
import textwrap


def test_a_game_is_played_hinted_and_reviewed_with_an_inline_solver_and_a_fake_clock(tmp_path):
    script = """
        import asyncio, pathlib, sys
        from geduld.engine.moves import Move
        from geduld.play import events
        from geduld.play.actions import coach, deals, moves, review
        from geduld.play.private import PrivateHost
        from geduld.play.services import Clock, Services
        from geduld.solver.questions import Asker
        from geduld.store import Store

        class StoppedClock(Clock):
            time = 0.0
            now = monotonic = lambda self: self.time

        class InlineSolver:
            async def ask(self, question, on_progress):
                return question.answer(Asker(progress=on_progress))

        async def main():
            clock, heard = StoppedClock(), {}
            services = Services(Store(pathlib.Path(sys.argv[1])), clock)
            host = PrivateHost(services, InlineSolver())
            session = host.enter(lambda event: heard.update({type(event): event}))
            await host.seat(session)
            await deals.start_deal(session, "kontraer", 639)
            await coach.hint(session), await coach.hint(session)
            session.table.saved.game.copy().play(heard[events.Advised].change.move)
            print(heard[events.Advised].step)
            for move in "7-2 4-5 4-f 1-f 5-1x2 d".split():
                clock.time += 10
                moves.play(session, Move.parse(move))
            await review.review(session)
            found = heard[events.Reviewed].commentary.review
            print(heard[events.State].game.seconds, found.first_lost)
            print([name for name in sys.modules if name.startswith("geduld.server")])

        asyncio.run(main())
    """
    command = [sys.executable, "-c", textwrap.dedent(script), tmp_path / "geduld.sqlite3"]
    assert subprocess.check_output(command, text=True).splitlines() == ["2", "60.0 5", "[]"]

"""Every case of `abbruch`, over real sockets."""

import time

from tests.clients import Raw
from tests.processes import Served


def seated(server, name, table):
    player, other = Raw(server), Raw(server)
    player.enter(name), other.enter()
    for line in f"tisch {table}", "blatt 1", "rausl 7":
        player.say(line)
    assert f"{name} is playing here" in other.say(f"tisch {table}")
    player.until("comes to the table.\r\n> ")
    return player, other


def test_the_player_may_abort(server):
    player, other = seated(server, "Ada", 10)
    player.say("abbr", "You have ended the game.")
    other.until("Ada has ended the game.")
    player.say("weiter", "no game put aside")
    other.say("start", "New game")


def test_the_player_is_asked_in_the_lobby(server):
    player, other = seated(server, "Amy", 15)
    player.say("aufstehen", "lobby")
    player.socket.sendall(b"abbruch\r\n")
    player.until("Give it up?")
    player.say("ja", "You have ended the game.")
    other.until("Amy has ended the game.")


def test_others_may_not_while_the_player_is_present(server):
    player, other = seated(server, "Bob", 20)
    assert "Bob is present. You can clear the table in 10 minutes" in other.say("abbruch")
    player.say("stand", "1 move,")


def test_others_may_when_the_player_has_left_the_table(server):
    player, other = seated(server, "Cem", 30)
    player.say("aufstehen", "lobby")
    other.until("Cem leaves the table.")
    other.say("abbruch", "Cem's game is put aside.")
    player.until("has cleared your table")
    player.say("weiter", "deal 1: 1 move,")


def test_others_may_when_the_player_is_disconnected(server):
    player, other = seated(server, "Dora", 40)
    player.socket.close()
    other.until("Dora leaves the table.")
    other.say("start", "Dora is playing here")
    other.say("abbruch", "Dora's game is put aside.")
    back = Raw(server)
    assert "Foundations" not in back.enter("Dora")
    assert "deal 1: 1 move," in back.say("weiter")


def test_others_may_when_the_player_is_idle(tmp_path):
    with Served(tmp_path, "--idle-seconds", 0.3, shared=True) as server:
        player, other = seated(server, "Emil", 1)
        time.sleep(0.3)
        other.say("abbruch", "Emil's game is put aside.")
        player.until("has cleared your table")
        player.say("weiter", "deal 1: 1 move,")

"""A private word reaches only the person meant, and waits until it has been read."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE
from tests.browser.test_room import seated
from tests.clients import Socket, cookie


@pytest.fixture
def company(room):
    """Ada and Bob, who are in the lobby."""
    ada, bob = (cookie(room, name=n, password="geheimnis", register=True) for n in ("Ada", "Bob"))
    with Socket(room, cookie=ada) as first, Socket(room, cookie=bob) as second:
        first.next("tables"), second.next("tables")
        yield first, second


def whisper(socket, name, text):
    assert socket.send("command", line=f"tell {name} {text}")["type"] == "done"


def heard(socket):
    socket.send("tables")
    return [(said["to"], said["text"]) for said in socket.heard if said["type"] == "said"]


def expect_audience(tab, label):
    expect(tab.page.locator("#chat-to option:checked")).to_have_text(label)


def say(tab, text):
    tab.say(text)
    expect(tab.page.locator("#chat .said bdi").last).to_have_text(text.rpartition(": ")[2])


def test_tell_in_the_chat_box_and_a_plain_answer_stay_private(visit, room, company):
    (ada, bob), tab = company, visit(room.url)
    name, box = tab.enter_as_guest(), tab.page.locator("#chat-input")
    whisper(ada, name, "psst")
    expect(tab.page.locator("#chat .private")).to_have_count(1)
    say(tab, "an answer")
    assert heard(bob) == []
    expect_audience(tab, "Only Ada")
    box.fill("Teile bob mit: eins")
    expect_audience(tab, "Only bob")
    say(tab, "Teile bob mit: eins")
    expect_audience(tab, "Only Bob")
    say(tab, "zwei")
    say(tab, "/tell Ada: three")
    assert tab.violations() == []

    tab.say("tell me more")
    expect(tab.message).to_contain_text('"me" is not here')
    expect(box).to_have_value("tell me more")
    tab.page.locator("#chat-to").select_option(label="Everyone in the lobby")
    box.press("Enter")
    expect(tab.page.locator("#chat .said:not(.private)")).to_have_count(1)
    aloud = None, "tell me more"
    assert heard(ada) == [(name, "psst"), ("Ada", "an answer"), ("Ada", "three"), aloud]
    assert heard(bob) == [("Bob", "eins"), ("Bob", "zwei"), aloud]


def test_the_box_asks_who_is_meant_when_a_private_message_interrupts(visit, room, company):
    (ada, bob), tab = company, visit(room.url)
    name, box = tab.enter_as_guest(), tab.page.locator("#chat-input")
    box.fill("half a sentence")
    whisper(ada, name, "psst")
    expect_audience(tab, "Choose who hears it")
    box.press("Enter")
    expect(tab.page.locator("#chat-to")).to_be_focused()
    tab.page.locator("#chat-to").select_option(label="Only Ada")
    say(tab, "for Ada")
    whisper(bob, name, "psst")
    expect_audience(tab, "Choose who hears it")
    assert [text for _, text in heard(ada) + heard(bob)] == ["psst", "for Ada", "psst"]


def test_a_draft_is_not_readdressed_by_a_change_of_table(visit, room):
    tab = visit(room.url)
    tab.enter_as_guest()
    tab.page.locator("#chat-input").fill("@Ada psst")
    expect_audience(tab, "Only Ada")
    tab.page.locator("#chat-input").fill("for the lobby")
    tab.button("Play Konträr").click()
    expect_audience(tab, "Choose who hears it")


def test_an_unread_private_message_outlasts_a_change_of_table_and_a_reload(visit, room, company):
    (ada, _), tab = company, visit(room.url, size=PHONE, touch=True)
    name, tool = tab.enter_as_guest(), tab.page.locator("#tool-chat")
    whisper(ada, name, "psst")
    ada.send("say", text="to all in the lobby")
    expect(tool).to_have_attribute("data-unread", "2")
    table = seated(tab)
    expect(tool).to_have_attribute("data-unread", "1")
    tab.page.reload()
    expect(tool).to_have_attribute("data-unread", "1")
    tool.click()
    expect(tab.page.locator("#chat .said bdi")).to_have_text(["psst"])
    expect(tool).not_to_have_attribute("data-unread", "1")
    expect_audience(tab, "Only Ada")
    expect(tab.page.locator("#chat-to")).to_contain_text(f"Everyone at table {table}")

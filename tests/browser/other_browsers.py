"""One win of each game in Firefox and in WebKit, by clicks, double clicks, drags and keys.

This file is not part of the default suite, because it needs those browsers and their WebDrivers.
docs/playing/browser.md gives the command.
`GEDULD_URL` names a page to try in place of a private table.
"""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from geduld.engine.moves import Move
from tests.browser.pages import DESK, READ_CARDS, board_of, spots_of
from tests.browser.positions import after, just_lost, winning_moves

PATIENCE_SECONDS = 120


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on the PATH"
    return found


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver")))


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as driver:
        driver.set_window_size(*DESK)
        print(driver.capabilities["browserName"], driver.capabilities["browserVersion"])
        yield driver


@pytest.fixture
def url(request):
    return os.environ.get("GEDULD_URL") or request.getfixturevalue("program").url


def wait_for(driver, condition):
    WebDriverWait(driver, PATIENCE_SECONDS, 0.1).until(
        lambda _: driver.execute_script(f"return {condition}"), condition
    )


def make(driver, move, way):
    """Make a move in one of four ways, or by clicks where that way cannot make it."""
    heading, source, *target = driver.execute_script(
        "return [...arguments].map((each) => document.querySelector(each))", "h1", *spots_of(move)
    )
    # A browser counts quick clicks in one place as a series, and a click elsewhere ends it.
    hand = webdriver.ActionChains(driver, duration=0).click(heading)
    if move.kind == "draw":
        hand.send_keys("d")
    elif way == "keys" and not (move.kind == "up" and move.target):
        end = str(move.target) if move.kind == "build" else "f"
        hand.send_keys(str(move.source), Keys.UP * (move.count - 1), Keys.SPACE, end)
    elif way == "drag":
        hand.drag_and_drop(source, *target)
    elif way == "double click" and move.kind == "up" and not move.target:
        hand.double_click(source)
    else:
        hand.click(source).click(*target)
    hand.perform()


@pytest.mark.timeout(1800)
@pytest.mark.parametrize(("name", "deal"), [("kontraer", 11), ("koenigsbergerin", 18)])
def test_a_game_is_won(driver, url, name, deal):
    driver.get(f"{url}?game={name}&deal={deal}")
    wait_for(driver, f"/\\s{deal}$/.test(document.querySelector('.title p')?.textContent)")
    game, ways = after(name, deal), ["clicks", "drag", "keys", "double click"]
    for number, move in enumerate(map(Move.parse, winning_moves(name, deal))):
        make(driver, move, ways[number % len(ways)])
        game.play(move)
        wait_for(driver, f"document.querySelector('#moves b').textContent == {number + 1}")
    assert driver.execute_script(f"return ({READ_CARDS})()") == board_of(game)
    wait_for(driver, "document.querySelector('#outcome .tally') !== null")


@pytest.mark.timeout(900)
def test_the_app_plays_advises_and_resumes_with_its_server_stopped(driver, own_site):
    def press(selector):
        wait_for(driver, f"document.querySelector({selector!r}) !== null")
        driver.find_element(By.CSS_SELECTOR, selector).click()

    def command(line):
        driver.find_element(By.ID, "console-input").send_keys(line, Keys.ENTER)

    driver.get(f"{own_site.url}?game=kontraer&deal=639")
    wait_for(driver, "/\\s639$/.test(document.querySelector('.title p')?.textContent)")
    wait_for(driver, "navigator.serviceWorker.controller !== null")
    own_site.stop()
    game = just_lost()
    for number, move in enumerate(game.moves, 1):
        make(driver, move, "drag")
        wait_for(driver, f"document.querySelector('#moves b').textContent == {number}")

    driver.execute_script("localStorage.clear()")  # so that the cards come from the database
    driver.get(own_site.url)
    wait_for(driver, "document.querySelector('#moves b')?.textContent == 5")
    assert driver.execute_script(f"return ({READ_CARDS})()") == board_of(game)
    press("#tool-hint")
    wait_for(driver, "document.querySelector('#message [data-tone=advice]') !== null")
    webdriver.ActionChains(driver).send_keys("/").perform()
    press("#console-input")
    command("winnable")
    wait_for(driver, "document.body.textContent.includes('can no longer be won')")
    command("review")
    wait_for(driver, "document.body.textContent.includes('Move 5 lost the game')")

"""Each game's rules are whole and true on one page, in words for typing and for tapping."""

import re

import pytest

from geduld import Game
from geduld.engine.catalogue import CATALOGUE
from geduld.protocol.manual import pages
from geduld.texts import manual
from geduld.texts.words import LANGUAGES, catalogue

RELATIVES = [name for name, patience in CATALOGUE.items() if not patience.original]
SAYS = {
    "en": {
        "always": ("Bring all", "foundations", "downwards in alternating colours", "empty"),
        "highest": "only a king",
        "back": "may come **back**",
        "one_pass": "single pass",
    },
    "de": {
        "always": ("Bring alle", "Ablagen", "absteigend an, Rot und Schwarz im Wechsel", "leere"),
        "highest": "nur ein König",
        "back": "darf **zurück**",
        "one_pass": "einzigen Durchgang",
    },
}


def prose(chapter):
    inline = [token.content for token in chapter.tokens if token.type == "inline"]
    return " ".join(" ".join(inline).split())


def rules_of(name, language):
    return prose(next(each for each in manual.chapters(language) if each.game == name))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", CATALOGUE)
def test_a_games_first_chapter_has_its_aim_and_its_own_rules(name, language):
    text, says, rules = rules_of(name, language), SAYS[language], CATALOGUE[name].own_rules
    assert [phrase for phrase in says["always"] if phrase not in text] == []
    assert (says["highest"] in text) == (rules.empty == "highest")
    assert (says["back"] in text) == (rules.back == "yes")
    assert (says["one_pass"] in text) == (rules.passes == "1")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", RELATIVES)
def test_a_relatives_figures_are_the_engines(name, language):
    patience, stock = CATALOGUE[name], Game.deal(name, 2).view().piles[0].hidden
    said = set(map(int, re.findall(r"\b\d\d+\b", rules_of(name, language))))
    assert said == {52 * patience.packs, stock, *patience.points}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_page_speaks_of_buttons_that_exist_and_typed_play_of_commands(language):
    labels = {" ".join(text.split()) for k, text in catalogue(language).items() if k[:4] == "web."}
    tapped, typed = (
        " ".join(map(prose, manual.chapters(language, typed=each))) for each in (False, True)
    )
    assert set(re.findall(r"[„“](.*?)[“”]", tapped)) - labels == set()
    assert re.findall(r"[`{|}]", tapped) == []
    assert re.findall(r"[„“{|}]|\b(?:tap|click|klick)", typed, re.IGNORECASE) == []


def test_both_languages_have_the_same_chapters():
    assert [page["game"] for page in pages("de")] == [page["game"] for page in pages("en")]

"""The settings for the look, the pace and the sounds of the table."""

from playwright.sync_api import expect

from geduld.play.settings import SETTINGS
from tests.browser.positions import koenigsbergerin, kontraer, long_column

TYPED_PLAY_ONLY = {"mode", "charset", "colour"}
IN_THE_NEW_DIALOG = {"difficulty"}


def choose(tab, **values):
    """Change settings in the dialog, and wait until the host has them."""
    tab.menu("Settings")
    for name, value in values.items():
        if isinstance(value, bool):
            tab.page.locator(f"#setting-{name}").set_checked(value)
        else:
            tab.page.locator(f"#{name}-{value}").check()
    tab.page.evaluate(
        """async () => (await import("./static/connection.js")).request({type: "cancel"})"""
    )
    tab.page.keyboard.press("Escape")


def test_the_dialog_offers_every_value_and_follows_a_second_tab(tab, visit, server):
    other = visit(server.url)
    tab.menu("Settings")
    offered = tab.dialog.locator("input").evaluate_all(
        """(inputs) => inputs.flatMap(({name, type, value}) =>
            (type === "radio" ? [value] : ["on", "off"]).map((each) => `${name}=${each}`))"""
    )
    names = SETTINGS.keys() - TYPED_PLAY_ONLY - IN_THE_NEW_DIALOG
    assert set(offered) == {f"{name}={value}" for name in names for value in SETTINGS[name]}
    choose(other, felt="wine", four_colours=True, pointing=False)
    expect(tab.dialog.get_by_label("Wine")).to_be_checked()
    expect(tab.page.locator("#setting-four_colours")).to_be_checked()
    expect(tab.page.locator("#setting-pointing")).not_to_be_checked()


def test_felt_backs_clock_and_points_are_chosen_and_kept(tab):
    tab.load(kontraer())

    def pictures():
        return [
            tab.page.locator(selector).first.evaluate("(e) => getComputedStyle(e).backgroundImage")
            for selector in ("main", ".card .back")
        ]

    seen = [pictures()]
    for felt, back in (("blue", "waves"), ("wine", "meadow")):
        choose(tab, felt=felt, card_back=back)
        seen.append(pictures())
    assert len({picture for pair in seen for picture in pair}) == 6

    figures = tab.page.locator("#clock:visible, #points:visible")
    expect(figures).to_have_count(2)
    choose(tab, show_clock=False, show_points=False)
    tab.go(tab.page.url).wait_for_game()
    expect(tab.page.locator("#moves")).to_be_visible()
    expect(figures).to_have_count(0)
    assert pictures() == seen[-1]


def test_large_print_is_larger_on_a_small_phone_and_stays_uncovered(tab):
    tab.page.set_viewport_size({"width": 360, "height": 700})

    def letters(game):
        """The height of each rank, and whether the card on top of it leaves it free."""
        tab.load(game)
        return tab.page.locator(".card:has(.face)").evaluate_all(
            """(cards) => cards.map((card) => {
                const rank = card.querySelector(".letters").getBoundingClientRect();
                const box = card.getBoundingClientRect();
                const covered = cards.map((other) => other.getBoundingClientRect())
                    .some(({x, y}) => x === box.x && y > box.y && y < rank.bottom);
                return {height: rank.height, covered};
            })"""
        )

    usual = [letters(koenigsbergerin("d d")), letters(long_column())]
    choose(tab, large_print=True)
    large = [letters(koenigsbergerin("d d")), letters(long_column())]
    for before, after, gain in zip(usual, large, (1.5, 1.1), strict=True):
        assert min(c["height"] for c in after) >= gain * min(c["height"] for c in before)
        assert not any(card["covered"] for card in after)


def test_the_speed_sets_how_long_a_card_flies(tab):
    tab.page.emulate_media(reduced_motion="no-preference")
    tab.page.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            Element.prototype.animate = function (frames, timing) {
                window.flight = timing.duration;
                return animate.call(this, frames, timing);
            };
        }"""
    )
    flights = []
    tab.load(kontraer("d"))
    for speed in ("slow", "normal", "fast", "instant"):
        choose(tab, speed=speed)
        tab.page.evaluate("window.flight = 0")
        tab.page.keyboard.press("d")
        tab.expect_moves(2 + len(flights))
        flights.append(tab.page.evaluate("flight"))
    assert flights[0] > flights[1] > flights[2] > flights[3] == 0


def test_sounds_play_only_when_switched_on_and_are_soft(tab):
    tab.load(kontraer())
    tab.page.evaluate(
        """() => {
            const {start} = OscillatorNode.prototype;
            window.tones = 0;
            OscillatorNode.prototype.start = function (at) {
                window.tones++;
                start.call(this, at);
            };
        }"""
    )
    tab.play("7-f")
    assert tab.page.evaluate("tones") == 0
    choose(tab, sounds=True)
    tab.page.wait_for_function("() => tones > 0")
    tab.page.evaluate("window.tones = 0")
    tab.play("1-3")
    assert tab.page.evaluate("tones") == 1

    peaks = tab.page.evaluate(
        """async () => {
            const {VOICES} = await import("./static/sounds/voices.js");
            return Promise.all(Object.values(VOICES).map(async (voice) => {
                const audio = new OfflineAudioContext(1, 3 * 44100, 44100);
                voice(audio, 0, 13);
                const samples = (await audio.startRendering()).getChannelData(0);
                return samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
            }));
        }"""
    )
    assert 0.01 < min(peaks) <= max(peaks) < 0.3

"""Pages that serve one test after another, because a new one takes a second of processor time."""

from collections import defaultdict

from tests.browser.pages import DESK, Tab

_LASTING = {
    "page": ("add_init_script", "on", "route", "route_web_socket", "set_extra_http_headers"),
    "context": (
        "add_init_script",
        "grant_permissions",
        "new_cdp_session",
        "new_page",
        "on",
        "route",
    ),
    "clock": ("install", "pause_at", "set_fixed_time", "set_system_time"),
}
"""What a test does with these outlives a reload, so its page is not used again."""


class SparePages:
    """Each page has a browser profile of its own, which is emptied between two tests."""

    def __init__(self, browser):
        self._browser = browser
        self._spare = defaultdict(list)
        self._kinds = {}

    def take(self, url, *, size=DESK, language="en", touch=False, motion=False):
        """Like `Tab.open`."""
        spare = self._spare[language, touch]
        tab = spare.pop() if spare else self._new(language, touch)
        self._kinds[tab] = language, touch
        tab.page.set_viewport_size({"width": size[0], "height": size[1]})
        tab.page.emulate_media(
            reduced_motion="no-preference" if motion else "reduce",
            color_scheme="light",
            forced_colors="none",
        )
        return tab.go(url)

    def give_back(self, tab, address):
        """Keep the page if it is as good as new, and shows something of that address."""
        kind, page = self._kinds.pop(tab, None), tab.page
        if not kind or page.is_closed() or not address or not page.url.startswith(address):
            tab.close()
            return
        page.goto(f"{address}health")
        page.evaluate("localStorage.clear(), sessionStorage.clear()")
        page.context.clear_cookies()
        page.mouse.move(0, 0)
        tab.forget()
        self._spare[kind].append(tab)

    def _new(self, language, touch):
        page = self._browser.new_context(locale=language, has_touch=touch).new_page()
        tab = Tab(page, touch=touch)
        _ = tab.devtools  # only for input
        for owner, part in ("page", page), ("context", page.context), ("clock", page.clock):
            for name in _LASTING[owner]:
                setattr(part, name, self._spoiling(tab, getattr(part, name)))
        return tab

    def _spoiling(self, tab, method):
        def spoil(*arguments, **named):
            self._kinds.pop(tab, None)
            return method(*arguments, **named)

        return spoil

"""The deadlines on the desk's pages."""

from playwright.sync_api import expect

from tests.host.web.desks import RunningDesk, Tab


def test_the_first_screen_says_who_is_due_and_a_long_time_stays_on_one_line(new_session, archive, browser):
    new_session("line-control", "Ana: placer", "/posted", "Ana: a1 b2 c3", setup={"turn_seconds": "4h"})
    new_session("victory-in-choice", "/posted", match_id="series")
    with RunningDesk(archive.folder) as desk:
        tab = Tab(browser, desk.url, width=380)
        due = tab.page.locator('[data-due="m"] p')
        expect(due).to_have_count(1)
        expect(due).to_contain_text("Ben is due: 3 hours 59 minutes left, until ")
        tab.page.goto(f"{desk.url}#match/series")
        face = tab.page.get_by_role("timer")
        expect(face).to_contain_text("14:")
        assert face.evaluate("face => face.offsetHeight < 1.5 * parseFloat(getComputedStyle(face).fontSize)")
        tab.button("Both ready").click()
        expect(tab.page.locator(".clock")).to_contain_text("starts when posted")
        assert tab.errors == []
        tab.context.close()

import pytest
from playwright.sync_api import expect

from tests.host.web.desks import RunningDesk, Tab

expect.set_options(timeout=30_000)


@pytest.fixture
def desk(tmp_path):
    with RunningDesk(tmp_path / "archive") as running:
        yield running


@pytest.fixture
def open_tab(browser):
    tabs = []

    def opened(url, **window):
        tabs.append(Tab(browser, url, **window))
        return tabs[-1]

    yield opened
    for tab in tabs:
        tab.context.close()
    assert [error for tab in tabs for error in tab.errors] == []

import pytest

from tests.page.browser import CHROMIUM, running_browser


@pytest.fixture
async def visitors():
    """Opens the page in Chromium. An uncaught error in it, or a breach of its policy, fails the test."""
    if CHROMIUM is None:
        pytest.skip("Chromium is not installed")
    async with running_browser() as opened:
        yield opened
    assert not opened.errors

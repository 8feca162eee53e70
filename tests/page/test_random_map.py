import pytest
from playwright.async_api import expect

from boardroom_protocol.maps import decode_map
from boardroom_server.games.conquest.board import board_of
from tests.page.browser import press, says, serious_faults
from tests.support.map_files import read_map


@pytest.mark.slow
async def test_a_phone_draws_a_random_map_by_its_seed_and_keeps_it_as_a_file(server, visitors, tmp_path):
    (ada,) = await server.table(["me", "bot:beginner"], start=False, options={"map": "random", "countries": 20})
    table = server.router.table_cache.tables[ada.table]
    page = await visitors.take_over(server, ada)
    await says(page, f"20 countries · Seed {ada.snapshot['options']['map_seed']}")
    await press(page, "Redraw or keep…")
    await expect(page.get_by_label("Countries")).to_have_value("20")
    await page.get_by_label("Seed").fill("12345")
    await page.get_by_label("Seed").press("Enter")
    await expect(page.get_by_role("dialog").locator(".note").first).to_contain_text("Seed 12345", timeout=30_000)
    assert await serious_faults(page) == []

    async with page.expect_download() as download:
        await press(page, "Keep this map")
    await (await download.value).save_as(tmp_path / "kept.toml")
    kept = read_map(tmp_path / "kept.toml")
    assert (kept.warnings, board_of(kept.game_map)) == ([], board_of(decode_map(table.state.setup.attachments["map"])))

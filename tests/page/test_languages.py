import json
import re

from playwright.async_api import expect
from pygame import freetype

from boardroom_protocol.languages import load_language
from boardroom_protocol.words import PEOPLE, PLACES
from boardroom_server.net.page_files import page_file
from tests.page.browser import press, says
from tools.extract_words import ROOT, words_of
from tools.make_fonts import PAGE_FONTS, page_han_letters


def test_the_index_is_in_the_browsers_language_where_no_script_runs():
    index = page_file("/", "de;q=0, tlh, en;q=0.5, ru-RU;q=0.8")
    assert '<html lang="ru">' in (text := index.data.decode())
    assert "Этот браузер устарел" in text
    assert index.tag != page_file("/", "nonsense;q=x,,").tag == page_file("/").tag


def test_the_page_gets_each_word_that_its_scripts_ask_for_and_none_of_the_windows():
    path = re.search(r'[^"]+messages.json', page_file("/", "de").data.decode())[0]
    asked = {
        (f"{context}\x04" if context else "") + (english if isinstance(english, str) else english[0])
        for script in (ROOT / "client/boardroom_web").rglob("*.js")
        for english, _, context in words_of(script)
    }
    assert json.loads(page_file(path).data)["translations"].keys() == asked


def test_both_clients_rename_the_same_arguments():
    script = (ROOT / "client/boardroom_web/ui/words.js").read_text("utf-8")
    assert f"PEOPLE = {json.dumps(PEOPLE)};\nconst PLACES = {json.dumps(PLACES)};" in script


def test_the_pages_chinese_font_has_each_character_of_the_translation():
    freetype.init()
    font, letters = freetype.Font(PAGE_FONTS / "han.woff2", 12), page_han_letters()
    assert "界" in letters
    assert [letter for letter in letters if font.get_metrics(letter) == [None]] == [], "Run: python -m tools.make_fonts"


async def test_a_guest_reads_the_browsers_language_and_changes_it_before_joining_and_in_mid_game(server, visitors):
    german = load_language("de").translations
    host = await server.player("Iceland")
    options = {"rules": "classic", "deal": "auto"}
    made = await host.ok("create", game="conquest", seats=["me", "open", "bot:beginner"], options=options)
    page = await visitors.open(server, made["table"], locale="zh-CN")
    await says(page, "世界")
    assert await page.evaluate("document.fonts.load('1em Han', '世').then((faces) => faces.length)") == 1
    await page.locator("#name").fill("Egypt")
    await page.get_by_label("语言").select_option(label="Deutsch")
    await says(page, "Welt")
    await press(page, german.singular(None, "Join"))
    await says(page, german.singular(None, "You have a seat."))
    await host.ok("start", table=made["table"])
    board, screen = page.locator(".cq-board"), page.locator("#screen")
    await expect(board).to_contain_text("Ägypten")
    await expect(screen).to_contain_text("Iceland")
    await expect(screen).to_contain_text(german.singular(None, "Teal Bot"))
    for label in ("Menu", "Settings…"):
        await press(page, german.singular(None, label))
    await page.get_by_label("Sprache").select_option(label="Русский")
    await expect(board).to_contain_text("Египет")
    other = await visitors.open(server, made["table"], stored=visitors.storage_of(host, "Iceland"), locale="pt-PT")
    await expect(other.locator(".cq-board")).to_contain_text("Egito")
    await page.reload()
    await expect(board).to_contain_text("Египет")
    seats = (await host.until(lambda now: now["status"] == "playing"))["seats"]
    assert seats[1]["name"] == "Egypt"

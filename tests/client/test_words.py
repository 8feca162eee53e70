from boardroom_client.ui import theme
from boardroom_protocol.words import _
from tests.support.hands import Hands, open_window
from tests.support.untranslated import pseudo_windows


def test_a_word_that_bypasses_the_catalogue_is_found(tmp_path):
    with pseudo_windows("Ada Lovelace") as drawn:
        hands = Hands(open_window(tmp_path, name="Ada"))
        for text in (_("Bot ({level})", level="Ada Love…"), _("Bot ({level})", level="Master")):
            hands.app.overlays.notify(text, theme.GOOD)
            read = hands.reads()
        hands.close()
    assert "Bot (Master)" in read
    assert [text for text in drawn.untranslated if "Ḃóťťť" in text] == ["Ḃóťťť (Master)"]

"""What a launcher says when Boardroom fails. It is built in, because Python may be what is broken."""

from typing import NamedTuple

from boardroom_protocol.languages import load_language, locales
from boardroom_protocol.words import Language


class Words(NamedTuple):
    failed: str
    unpack: str
    damaged: str
    status: str
    log: str


def _words(language: Language) -> Words:
    def _(english: str) -> str:
        return language.translations.singular(None, english)

    return Words(
        _("Boardroom cannot run."),
        _("Its other files are not beside it. Unpack the whole download into a folder, and start Boardroom there."),
        _("Some of its files are missing or damaged, or do not suit this computer. Download and unpack it again."),
        # Translators: A number follows.
        _("It ended with this error code:"),
        # Translators: A file's path follows.
        _("The details are in this log:"),
    )


def by_language() -> dict[str, Words]:
    """By codes such as "de", with English first."""
    return {locale.split("_")[0]: _words(load_language(locale)) for locale in locales()}

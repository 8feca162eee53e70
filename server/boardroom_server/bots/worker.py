"""A process that answers questions on standard input until that closes, as it does when the server dies."""

import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress

import msgspec

from boardroom_protocol import conquest
from boardroom_protocol.base import Tagged
from boardroom_server.bots import conquest as conquest_bot
from boardroom_server.bots.question import LENGTH, Envelope, Question, Reply, framed

BOTS: dict[str, Callable[[Question], Tagged]] = {conquest.GAME: conquest_bot.choose}


def answer_questions() -> None:
    # Ctrl+C in a terminal reaches the workers too; the server stops them in its own time.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    questions, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    files: dict[str, bytes] = {}
    while header := questions.read(LENGTH.size):
        envelope = msgspec.msgpack.decode(questions.read(*LENGTH.unpack(header)), type=Envelope)
        files.update(envelope.new_files)
        attachments = {role: files[digest] for role, digest in envelope.digests.items()}
        question = msgspec.structs.replace(envelope.question, attachments=attachments)
        try:
            reply = Reply(intent=BOTS[question.game](question))
        except Exception:
            reply = Reply(fault=traceback.format_exc())
        replies.write(framed(reply))
        replies.flush()


if __name__ == "__main__":
    with suppress(BrokenPipeError, msgspec.DecodeError):
        answer_questions()

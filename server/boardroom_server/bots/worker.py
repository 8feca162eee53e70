"""A process that answers questions on standard input until that closes, as it does when the server dies."""

import os
import signal
import traceback
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import BinaryIO

import msgspec

from boardroom_botkit.pipes import LENGTH, framed, take_standard_input, take_standard_output
from boardroom_server.bots.catalogue import BOTS
from boardroom_server.bots.priority import give_way
from boardroom_server.bots.question import STOP, Envelope, NotReady, Question, Reply

_NICENESS = 15


def answer_questions() -> None:
    """The bot thinks on a second thread, so that this one can hear the server say stop."""
    # Ctrl+C in a terminal reaches the workers too; the server stops them in its own time.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    questions, replies = take_standard_input(), take_standard_output()
    files: dict[str, bytes] = {}
    thinker, stop, is_first = ThreadPoolExecutor(1), Event(), True
    try:
        while header := questions.read(LENGTH.size):
            if header == STOP:
                stop.set()
                continue
            envelope = msgspec.msgpack.decode(questions.read(*LENGTH.unpack(header)), type=Envelope)
            files.update(envelope.new_files)
            attachments = {role: files[digest] for role, digest in envelope.digests.items()}
            stop = Event()
            thinker.submit(_answer, msgspec.structs.replace(envelope.question, attachments=attachments), stop, replies)
            if is_first:
                # Only after the warm-up, which could take minutes on a busy machine.
                thinker.submit(give_way, _NICENESS)
            is_first = False
    finally:
        os._exit(0)  # Without waiting for a bot that is still thinking.


def _answer(question: Question, stop: Event, replies: BinaryIO) -> None:
    try:
        bot = BOTS[question.game]
        if question.puzzle_work and bot.work_on_puzzles:
            reply = framed(Reply(bot.work_on_puzzles(question.puzzle_work, stop)))
        elif question.view is None:  # It only asks to be told when this process is ready.
            bot.warm_up(question.level)
            reply = framed(Reply())
        elif question.reviewing and bot.appraise:
            appraisal = bot.appraise(question, question.reviewing, stop)
            reply = framed(appraisal if isinstance(appraisal, Reply) else Reply(appraisal))
        else:
            lacks_engine = bot.lacks_engine(question)
            reply = framed(Reply(bot.choose(question, stop), lacks_engine))
    except NotReady as reason:
        reply = framed(Reply(not_ready=str(reason)))
    except Exception:
        reply = framed(Reply(fault=traceback.format_exc()))
    replies.write(reply)
    replies.flush()


if __name__ == "__main__":
    answer_questions()

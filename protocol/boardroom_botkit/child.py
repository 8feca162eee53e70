"""The process that loads a bot's file, and calls its `choose`."""

import inspect
import os
import random
import signal
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from threading import Thread, main_thread
from types import ModuleType
from typing import IO, Any

import msgspec

from boardroom_botkit import messages, pipes
from boardroom_botkit.views import View, allowed_types
from boardroom_protocol.encodings import decode_text
from boardroom_protocol.text import plain

_LONGEST_SHOWN = 200
# Not one that the file might want to import.
_MODULE = "__boardroom_bot__"
_RUNNER = "<frozen runpy>"


class _Misuse(Exception):
    pass


def main(path: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The bot may print, or ask for input. Neither must reach our pipes.
    questions, replies = pipes.take_standard_input(), pipes.take_standard_output()
    waiting: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(questions, waiting, replies), daemon=True).start()
    try:
        choose = _load(path)
    except BaseException as error:
        pipes.write(replies, _fault(error, path))
        return
    pipes.write(replies, messages.Reply())
    attachments: dict[str, bytes] = {}
    while True:
        question = msgspec.msgpack.decode(waiting.get(), type=messages.Question)
        attachments = attachments if question.attachments is None else question.attachments
        random.seed(question.seed)
        try:
            view = View(question.game, question.view, attachments)
            reply = messages.Reply(_checked(choose(view), view))
        except BaseException as error:
            reply = _fault(error, path)
        sys.stdout.flush()
        pipes.write(replies, reply)


def _listen(questions: IO[bytes], waiting: SimpleQueue[bytes], replies: IO[bytes]) -> None:
    while (question := pipes.read(questions)) is not None:
        if question == msgspec.msgpack.encode(messages.Prod()):
            stack = traceback.extract_stack(sys._current_frames()[main_thread().ident or 0])
            lines = traceback.format_list([frame for frame in stack if frame.filename not in (__file__, _RUNNER)])
            pipes.write(replies, messages.Reply(traceback="".join(["It was at:\n", *lines])))
        else:
            waiting.put(question)
    os._exit(0)  # Our owner has ended, and the bot may be in an endless loop.


def _load(path: Path) -> Callable[[View], object]:
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    module.__file__ = str(path)
    sys.path.insert(0, str(path.resolve().parent))
    exec(compile(decode_text(path.read_bytes()), path, "exec"), module.__dict__)
    choose: Callable[[View], object] | None = getattr(module, "choose", None)
    if not callable(choose):
        raise _Misuse("It has no function choose(view).")
    if inspect.iscoroutinefunction(choose):
        raise _Misuse("Its choose(view) must be a plain function, not an async one.")
    return choose


def _checked(answer: object, view: View) -> Any:
    shown = repr(answer)[:_LONGEST_SHOWN]
    if not isinstance(answer, dict) or not isinstance(answer.get("type"), str):
        raise _Misuse(f"choose returned {shown}, and not an intent such as {view.default}.")
    if answer["type"] not in allowed_types(view):
        allowed = ", ".join(sorted(set(allowed_types(view))))
        raise _Misuse(f"choose returned {shown}, but the types that fit now are: {allowed}.")
    try:
        # numpy's numbers are welcome too.
        return msgspec.msgpack.decode(msgspec.msgpack.encode(dict(answer), enc_hook=lambda value: value.tolist()))
    except (AttributeError, TypeError, OverflowError, RecursionError):
        raise _Misuse(f"choose returned {shown}, which is not plain data.") from None


def _fault(error: BaseException, path: Path) -> messages.Reply:
    if isinstance(error, _Misuse):
        return messages.Reply(fault=plain(str(error)))
    story = traceback.TracebackException.from_exception(error)
    story.stack[:] = [frame for frame in story.stack if frame.filename != __file__]
    lines = [frame.lineno for frame in story.stack if frame.filename == str(path)]
    line = error.lineno if isinstance(error, SyntaxError) else lines[-1] if lines else None
    cause = error.msg if isinstance(error, SyntaxError) else str(error)
    fault = f"{f'Line {line}: ' * bool(line)}{type(error).__name__}: {plain(cause)[:_LONGEST_SHOWN]}"
    return messages.Reply(fault=fault, traceback="".join(story.format()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

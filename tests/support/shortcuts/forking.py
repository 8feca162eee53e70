"""Starts boardroom-server as a process of its own, forked from one that has already spent half a second on imports."""

import multiprocessing
import os
import subprocess
import sys
import threading
from multiprocessing import connection
from pathlib import Path

_COMMAND = [sys.executable, "-m", "boardroom_server"]
# multiprocessing reads each exit code from a pipe, which two threads must not do at once.
_reading_exit_codes = threading.Lock()


class ForkingPopen(subprocess.Popen):
    """Any other command starts as usual."""

    _forked = None

    def _execute_child(self, *given):
        args, _, before_start, _, _, folder, environment, _, _, is_shell, *rest = given
        words = [] if is_shell or before_start else [str(word) for word in args if word != "-P"]
        if words[: len(_COMMAND)] != _COMMAND:
            super()._execute_child(*given)
            return
        pipes = stdin, _, _, stdout, _, stderr = rest[:6]
        streams = [connection.Connection(os.dup(n if fd == -1 else fd)) for n, fd in enumerate((stdin, stdout, stderr))]
        environment = dict(os.environ if environment is None else environment)
        start = (words[len(_COMMAND) :], streams, environment, Path(folder or ".").absolute(), _umask())
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([f"{__package__}.preloaded"])
        self._forked = context.Process(target=_run, args=start, daemon=True)
        with _reading_exit_codes:
            self._forked.start()
        self.pid = self._forked.pid
        for stream in streams:
            stream.close()
        self._close_pipe_fds(*pipes)

    def poll(self):
        if self._forked is None:
            return super().poll()
        with _reading_exit_codes:
            self.returncode = self._forked.exitcode
        return self.returncode

    def wait(self, timeout=None):
        if self._forked is None:
            return super().wait(timeout)
        if not connection.wait([self._forked.sentinel], timeout):
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()


def _run(*start):
    from tests.support.shortcuts import preloaded

    preloaded.run(*start)


def _umask():
    """os.umask cannot read it without changing it, under the other threads."""
    return int(Path("/proc/self/status").read_text().partition("Umask:")[2].split()[0], 8)

"""Runs a server and its players as processes, kills them at random, and then lets every game end."""

import random
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import psutil

from bench.soaking.plans import plan_of
from bench.soaking.players import CALM_FILE
from boardroom_protocol.terms import HOUR
from tests.support.engines import fill_caches
from tests.support.ports import reserved_port
from tests.support.servers import assert_ended

DATABASE = "data/boardroom.db"
SERVER_LOG = "server.log"
_PLAYERS_A_PROCESS = 8
_TICK_SECONDS = 0.25
_ROOT = Path(__file__).parents[2]


class _Process:
    def __init__(self, arguments, **options):
        self._command, self._options = [sys.executable, "-m", *map(str, arguments)], options
        self.start()

    def start(self):
        # Each ends when this pipe closes, so a soak that is itself killed leaves nothing behind.
        self.popen = subprocess.Popen(self._command, cwd=_ROOT, stdin=subprocess.PIPE, **self._options)

    def kill(self):
        self.popen.kill()
        self.popen.communicate()


class SoakRun:
    """`longest_life` is the most seconds between two kills, and `patience` those without a record that mean stuck."""

    def __init__(self, folder, *, tables, kills, seed, longest_life=5.0, patience=90, server="boardroom_server"):
        self._folder, self._tables, self._kills, self._seed = folder, tables, kills, seed
        self._longest_life, self._patience, self._server_module = longest_life, patience, server
        self._luck = random.Random(seed)
        self._orphans, self._homes, self._server = [], [], None
        self.actions = Counter()

    def run(self, on_kill=lambda: None):
        fill_caches()  # Or every start of the server would begin to compile.
        for name in ("player_logs", "tables"):
            (self._folder / name).mkdir()
        with ExitStack() as stack:
            self._start(stack)
            for _ in range(self._kills):
                self._live_a_while()
                self._kill_server()
                on_kill()
            (self._folder / CALM_FILE).touch()
            self._let_games_end()
        assert_ended(self._orphans)

    def _start(self, stack):
        port, log = stack.enter_context(reserved_port()), stack.enter_context((self._folder / SERVER_LOG).open("a"))
        flags = ["--port", port, "--data", self._folder / "data", "--no-rate-limits", "--stop-with-parent"]
        self._server = _Process([self._server_module, "serve", *flags], stdout=subprocess.PIPE, stderr=log)
        stack.callback(self._server.kill)
        self._wait_for_server()
        names = [f"{place}-{number}" for place in range(self._tables) for number in range(len(plan_of(place).people))]
        self._luck.shuffle(names)
        for at in range(0, len(names), _PLAYERS_A_PROCESS):
            arguments = ["bench.soaking.players", self._folder, port, self._seed, *names[at : at + _PLAYERS_A_PROCESS]]
            self._homes.append(_Process(arguments))
            stack.callback(self._homes[-1].kill)

    def _wait_for_server(self):
        assert self._server.popen.stdout.readline(), f"The server did not start. See {self._folder / SERVER_LOG}."

    def _live_a_while(self):
        life = self._luck.uniform(0, self._longest_life)
        moments = sorted(self._luck.uniform(0, life) for _ in range(2))
        mishaps = self._luck.sample([self._kill_players, self._kill_workers], 2)
        home, began = self._luck.choice(self._homes), time.monotonic()
        for moment, mishap in zip([*moments, life], [*mishaps, lambda _: self._check_processes()], strict=True):
            time.sleep(max(0, began + moment - time.monotonic()))
            mishap(home)

    def _kill_players(self, home):
        self._check_processes()
        home.kill()
        home.start()
        self.actions["client processes killed"] += 1

    def _kill_workers(self, _):
        for worker in psutil.Process(self._server.popen.pid).children():
            with suppress(psutil.NoSuchProcess):
                worker.kill()
                self.actions["bot workers killed"] += 1

    def _kill_server(self):
        self._orphans += psutil.Process(self._server.popen.pid).children()
        self._server.kill()
        self.actions["servers killed"] += 1
        self._restart_server(skips_an_hour=self._luck.random() < 0.25)

    def _restart_server(self, *, skips_an_hour):
        if skips_an_hour:  # Nobody can wait for a long clock, so the server is told that it has run for longer.
            self._sql("UPDATE boardroom SET value = CAST(value + ? AS TEXT) WHERE key = 'served'", HOUR)
            self.actions["hours skipped"] += 1
        self._server.start()
        self._wait_for_server()

    def _check_processes(self):
        assert self._server.popen.poll() is None, f"The server ended by itself. See {self._folder / SERVER_LOG}."
        assert not any(home.popen.poll() for home in self._homes), "A process of players has failed."

    def _let_games_end(self):
        """Also returns when nothing moves any more: the audit names the tables that are stuck."""
        records, moved_at, has_skipped = None, time.monotonic(), False
        while time.monotonic() - moved_at < self._patience:
            self._check_processes()
            have_left = all(home.popen.poll() == 0 for home in self._homes)
            if (count := self._sql("SELECT count(*) FROM records")) != records:
                records, moved_at, has_skipped = count, time.monotonic(), False
            elif have_left and not self._sql("SELECT id FROM tables WHERE status != 'finished'"):
                return
            elif have_left and not has_skipped:  # Only a long clock can still bring a move.
                self._server.popen.terminate()
                self._server.popen.communicate()
                self._restart_server(skips_an_hour=True)
                has_skipped = True
            time.sleep(_TICK_SECONDS)

    def _sql(self, sql, *values):
        with closing(sqlite3.connect(self._folder / DATABASE, timeout=30)) as database, database:
            return database.execute(sql, values).fetchall()

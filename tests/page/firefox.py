"""Works Debian's Firefox by WebDriver BiDi. Playwright drives only a build of its own."""

import asyncio
import itertools
import json
import shutil
import socket
import subprocess
from contextlib import asynccontextmanager, suppress

from websockets.asyncio.client import connect

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
_PATIENCE = 60
_QUIET = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    # Whatever else it would fetch goes to a port that takes no calls. Loopback needs no proxy.
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks5_remote_dns": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
}


class Firefox:
    def __init__(self, connection):
        self._connection, self._ids = connection, itertools.count()
        self._context = None
        self.errors = []

    async def start(self, size):
        await self._ask("session.new", capabilities={})
        await self._ask("session.subscribe", events=["log.entryAdded"])
        self._context = (await self._ask("browsingContext.create", type="tab"))["context"]
        await self._in_tab("browsingContext.setViewport", viewport={"width": size[0], "height": size[1]})

    async def goto(self, url):
        await self._in_tab("browsingContext.navigate", url=url, wait="complete")

    async def until(self, function, *arguments):
        """Calls it in the page until it gives something."""
        expression = f"JSON.stringify(({function})(...{json.dumps(arguments)}) ?? null)"
        async with asyncio.timeout(_PATIENCE):
            while True:
                target = {"context": self._context}
                answer = await self._ask("script.evaluate", expression=expression, target=target, awaitPromise=False)
                if value := json.loads(answer["result"]["value"]):
                    return value
                await asyncio.sleep(0.05)

    async def find(self, role, name=None):
        """As a screen reader would, once it is there."""
        locator = {"type": "accessibility", "value": {"role": role} | ({"name": name} if name else {})}
        async with asyncio.timeout(_PATIENCE):
            while not (nodes := (await self._in_tab("browsingContext.locateNodes", locator=locator))["nodes"]):
                await asyncio.sleep(0.05)
        return {"sharedId": nodes[0]["sharedId"]}

    async def click(self, role, name=None):
        await self.click_at(0, 0, {"type": "element", "element": await self.find(role, name)})

    async def click_at(self, x, y, origin="viewport"):
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y), "origin": origin}]
        await self._perform("pointer", steps + [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")])

    async def type(self, text):
        await self._perform("key", [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")])

    async def _perform(self, device, steps):
        await self._in_tab("input.performActions", actions=[{"type": device, "id": device, "actions": steps}])

    async def _in_tab(self, method, **params):
        return await self._ask(method, context=self._context, **params)

    async def _ask(self, method, **params):
        number = next(self._ids)
        await self._connection.send(json.dumps({"id": number, "method": method, "params": params}))
        async with asyncio.timeout(_PATIENCE):
            while (message := json.loads(await self._connection.recv())).get("id") != number:
                if (entry := message["params"])["level"] == "error" and entry["source"].get("context") == self._context:
                    self.errors.append(entry["text"])
        assert message["type"] == "success", message
        return message["result"]


@asynccontextmanager
async def running_firefox(profile, size):
    profile.mkdir()
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings = _QUIET | {"network.proxy.socks_port": deaf.getsockname()[1]}
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in settings.items())
        (profile / "user.js").write_text("".join(lines))
        flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "about:blank"]
        process = await asyncio.create_subprocess_exec(
            FIREFOX, *flags, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        try:
            address = None
            async with asyncio.timeout(_PATIENCE):
                while address is None:
                    await asyncio.sleep(0.1)
                    with suppress(FileNotFoundError, json.JSONDecodeError):
                        address = json.loads((profile / "WebDriverBiDiServer.json").read_text())
            url = f"ws://127.0.0.1:{address['ws_port']}/session"
            async with connect(url, proxy=None, max_size=None, ping_interval=None) as connection:
                firefox = Firefox(connection)
                await firefox.start(size)
                yield firefox
        finally:
            process.terminate()
            await process.wait()

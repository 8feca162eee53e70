"""Moving to another device by a code."""

from boardroom_server.limits import Limits
from boardroom_server.net import move_codes


async def redeemed(server, code):
    await (wire := await server.open()).send("identify", move_code=code)
    return wire, await wire.receive()


async def test_a_code_as_people_type_it_moves_a_player_once(server):
    ada, _ = await server.table(["me", "open"])
    replaced = (await ada.ok("get_move_code"))["move"]["code"]
    code = (await ada.ok("get_move_code", table=ada.table))["move"]["code"]
    stored = str(await server.store.database.query("SELECT * FROM boardroom"))
    assert not any(secret in stored for secret in (ada.token, ada.token.encode().hex(), code.replace("-", "")))

    phone, answer = await redeemed(server, f" {code.lower().replace('-', ' ').replace('0', 'o').replace('1', 'l')}\n")
    assert answer["moved"] == {"player": ada.welcome["player"], "token": ada.token, "name": "P0", "table": ada.table}
    await phone.hello("P0", answer["moved"]["token"])
    await phone.ok("join", table=ada.table)
    assert (await phone.until())["you"] == [0]
    assert [(await redeemed(server, used))[1]["code"] for used in (code, replaced, "", "%")] == ["bad_code"] * 4


async def test_a_code_expires_and_is_cleared_away(server, monkeypatch):
    monkeypatch.setattr(move_codes, "LIFETIME", -2)
    codes = [(await (await server.player()).ok("get_move_code"))["move"]["code"] for _ in range(2)]
    assert len(await server.store.database.query("SELECT * FROM boardroom WHERE key LIKE 'move:%'")) == 1
    assert (await redeemed(server, codes[1]))[1]["code"] == "bad_code"


async def test_guessing_is_limited(serve):
    server = await serve(limits=Limits(wrong_codes_in_ten_minutes=2))
    code = (await (await server.player()).ok("get_move_code"))["move"]["code"]
    answers = [(await redeemed(server, guess))[1]["code"] for guess in ("A", "B", code)]
    assert answers == ["bad_code", "bad_code", "rate_limited"]


async def test_a_code_from_one_node_works_on_another(serve, postgres_url):
    one, other = await serve(database=postgres_url), await serve(database=postgres_url)
    ada = await one.player()
    code = (await ada.ok("get_move_code"))["move"]["code"]
    assert (await redeemed(other, code))[1]["moved"]["token"] == ada.token
    assert (await redeemed(one, code))[1]["code"] == "bad_code"

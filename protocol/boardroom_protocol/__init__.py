"""What server and client agree on. The messages are public (docs/protocol.md); these modules are private."""

PROTOCOL_VERSION = 1
DEFAULT_PORT = 7474
# A feature in `welcome`: words come as keys, and snapshots have the table's offers, the status line and the log.
TEXTS_AND_OFFERS = "texts_and_offers"
# A feature in `welcome`: Conquest takes `map=random`.
RANDOM_MAPS = "random_maps"
# Features in both `hello` and `welcome`: what a table can use that an older client would show wrongly.
TEAMS, EIGHT_SEATS, HOUSE_RULES = TABLE_FEATURES = ("teams", "eight_seats", "house_rules")
# A feature in both, too: team chat, private messages, pointing, pauses and picking a flag.
TABLE_TALK = "table_talk"
CLIENT_FEATURES = (*TABLE_FEATURES, TABLE_TALK)

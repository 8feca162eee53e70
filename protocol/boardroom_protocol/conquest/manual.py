"""The rules of Conquest, as the window and the page show them."""

from boardroom_protocol.words import _, pgettext


def pages() -> dict[str, dict[str, str]]:
    """By its title, each page's paragraphs, each under a few words that lead it."""
    return {
        pgettext("manual", "The idea"): {
            pgettext("manual", "The aim"): _(
                "Take every country on the map. A player without a country is out, and the last one left wins."
            ),
            pgettext("manual", "A round"): _(
                "Everyone gets new armies and places them. Then each has a turn: attack as often as you like, "
                "make one move, and pass on."
            ),
            pgettext("manual", "New armies"): _(
                "One for every three countries that you hold, and at least three. A whole continent brings its "
                "bonus, which the map shows beside its name."
            ),
            pgettext("manual", "Borders"): _(
                "Armies cross to countries that touch, and along the dashed lines. An arrow marks a border that "
                "goes one way only."
            ),
            pgettext("manual", "A first plan"): _(
                "Win a small continent early, and keep your armies on its borders. Pile them up: one army of ten "
                "does far more than five of two."
            ),
        },
        pgettext("manual", "Placing"): {
            pgettext("manual", "The start"): _(
                "The countries are dealt out, with one army on each. You put the rest of your armies on your own "
                "countries."
            ),
            pgettext("manual", "KsirK rules"): _(
                "All players place before the round’s turns begin. When you have seen where the others stand, you"
                " can ask that everybody may place again. Otherwise press Go on."
            ),
            pgettext("manual", "Classic rules"): _(
                "You get and place your new armies at the start of your own turn, and then attack."
            ),
            pgettext("manual", "Second thoughts"): _(
                "Until you pass on, you can take back the armies that you have just placed."
            ),
        },
        pgettext("manual", "Battles"): {
            pgettext("manual", "Attacking"): _(
                "Send one, two or three armies against a neighbour. One more must stay at home."
            ),
            pgettext("manual", "Defending"): _(
                "The defender answers with one army or two. Under KsirK rules, a single attacker meets only one."
            ),
            pgettext("manual", "The dice"): _(
                "Each army rolls a die. The highest of each side are compared, and then the second highest. The "
                "lower die loses an army, and on a tie that is the attacker’s."
            ),
            pgettext("manual", "Conquering"): _(
                "When the last defender falls, you move in. Send as many after as you like, but leave one behind."
            ),
            pgettext("manual", "Blitz"): _(
                "One order rolls again and again, until the country falls or yours is down to the number that you"
                " chose. You see your chance of taking it beforehand."
            ),
            pgettext("manual", "Moving"): _(
                "To end your turn, you may move armies once between your own countries: to a neighbour, or under "
                "classic rules along any chain of them."
            ),
        },
        pgettext("manual", "Cards"): {
            pgettext("manual", "Earning one"): _(
                "At a table with cards, a turn in which you conquer a country earns you one card."
            ),
            pgettext("manual", "Sets"): _(
                "Three alike, or one of each kind, can be traded for armies while you place. A joker stands for "
                "any kind. With five cards you must trade."
            ),
            pgettext("manual", "What they pay"): _(
                "Escalating: 4, 6, 8, 10, 12, 15, and then 5 more each time, whoever trades. Fixed: 4 for "
                "infantry, 6 for cavalry, 8 for cannon, 10 for one of each."
            ),
            pgettext("manual", "Your own country"): _(
                "If a traded card pictures a country of yours, two more armies go there, once a turn."
            ),
            pgettext("manual", "Spoils"): _(
                "Put a player out, and their cards are yours. With six or more, you trade at once and fight on."
            ),
        },
        pgettext("manual", "Other goals"): {
            pgettext("manual", "Missions"): _(
                "Each player has a secret one: two continents, a number of countries, or a rival to put out. Meet"
                " it in your own turn, from round 2 on, and you win."
            ),
            pgettext("manual", "Capitals"): _(
                "Each player names one of their countries. Whoever holds all the capitals wins."
            ),
            pgettext("manual", "Fog"): _("You see only your own countries and their neighbours, until the game ends."),
            pgettext("manual", "A round limit"): _(
                "After the last round, most countries wins, and then most armies. The same holds if all the "
                "people agree to stop within a round of the proposal."
            ),
            pgettext("manual", "At this table"): _("The menu shows which of these are in force."),
        },
        pgettext("manual", "Teams"): {
            pgettext("manual", "Mates"): _(
                "Mates cannot attack each other. They see each other’s cards, share their sight under fog, and "
                "have a chat of their own."
            ),
            pgettext("manual", "Giving armies"): _(
                "You may place on a mate’s country, and move into one, but not through it. Those armies are then "
                "the mate’s."
            ),
            pgettext("manual", "Continents"): _(
                "A continent that your team holds whole pays the mate with most countries in it."
            ),
            pgettext("manual", "Winning"): _(
                "The last team wins, with its fallen members, but without those who resigned. Capitals, a share "
                "of the map and a round limit count the team’s sum."
            ),
        },
        pgettext("manual", "House rules"): {
            pgettext("manual", "Neutral countries"): _(
                "They begin with three armies, and never attack or grow. Taking one earns a card, but nobody "
                "needs them to win."
            ),
            pgettext("manual", "Closed countries"): _(
                "They are left out of the game. Their continent pays for the countries that remain."
            ),
            pgettext("manual", "A share"): _("From round 2 on, holding that share of the countries wins at once."),
            pgettext("manual", "Unlimited moves"): _(
                "Move along your chains as often as you like, and then end the turn. The first move ends your attacks."
            ),
            pgettext("manual", "No dice"): _(
                "Send more armies than there are defenders: as many die as they are, and the rest move in. "
                "Otherwise all die, and as many defenders, but never the last."
            ),
        },
    }

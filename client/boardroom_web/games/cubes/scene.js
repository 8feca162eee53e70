// A position of Cubes, and the snapshot of a game, as this viewer sees them.
/** @import { CubesView, Snapshot } from "../../net/wire.js" */
/** @import { Place } from "./projection.js" */
/** @import { Cube } from "./solid.js" */
import { botName } from "../../screens/phrases.js";
import { _, pgettext } from "../../ui/words.js";
import { FOUR, LETTERS, pileName } from "./solid.js";

export const PILES = FOUR.flatMap((row) => FOUR.map((column) => pileName({ column, row })));

/**
 * @param {string} pile
 * @param {number} level
 * @returns {Place}
 */
export function placeOn(pile, level) {
  return { column: LETTERS.indexOf(pile[0]), row: Number(pile[1]) - 1, level };
}

/**
 * @param {Place | null} one
 * @param {Place | null} other
 */
export function isSame(one, other) {
  return one != null && other != null && pileName(one) === pileName(other) && one.level === other.level;
}

export class Position {
  /**
   * @param {CubesView} view
   * @param {number} white The seat whose cubes are white: C11.
   */
  constructor(view, white) {
    this.view = view;
    this.white = white;
    const pile = view.moves.at(-1);
    this.last = pile ? placeOn(pile, this.seatsOn(pile).length - 1) : null;
    this.line = (view.result?.line ?? []).map((field) => placeOn(field.pile, field.level - 1));
  }

  /** @param {string} pile */
  seatsOn(pile) {
    return this.view.piles[pile] ?? [];
  }

  /**
   * Where a cube would come to rest, if the player may drop one there.
   * @param {string | null} pile
   */
  landing(pile) {
    return pile && this.view.offers.drop?.includes(pile) ? placeOn(pile, this.seatsOn(pile).length) : null;
  }

  /**
   * @param {number} seat
   * @returns {"white" | "red"}
   */
  colour(seat) {
    return seat === this.white ? "white" : "red";
  }

  /** @param {number} seat */
  colourName(seat) {
    return seat === this.white ? _("White") : _("Red");
  }

  /**
   * C15, C16.
   * @param {boolean} isLastYellow
   * @returns {Cube[]}
   */
  cubes(isLastYellow) {
    const yellow = [...this.line, isLastYellow ? this.last : null];
    return PILES.flatMap((pile) =>
      this.seatsOn(pile).map((seat, level) => {
        const place = placeOn(pile, level);
        const colour = yellow.some((each) => isSame(each, place)) ? "yellow" : this.colour(seat);
        return { ...place, colour, hasDot: seat !== this.white };
      }),
    );
  }
}

export class Scene extends Position {
  /** @param {Snapshot} snapshot */
  constructor(snapshot) {
    const you = snapshot.you.length === 1 ? snapshot.you[0] : null;
    super(snapshot.view, you ?? 0);
    this.snapshot = snapshot;
    this.plays = snapshot.you.length > 0;
    /** Null for a watcher, and for two people at one screen. */
    this.you = you;
    /** That of the computer which the player plays against. */
    this.strength = this.you == null ? null : (snapshot.seats[1 - this.you].level ?? null);
  }

  /** Of two people at one screen, the one who has just moved takes back. */
  get takingBack() {
    const seat = this.you ?? 1 - this.view.turn;
    /** @type {CubesView} */
    const view = this.snapshot.views.find((each) => each.seat === seat)?.view ?? this.view;
    return { seat, isOffered: Boolean(view.offers.take_back) };
  }

  /** @param {number} seat */
  isComputer(seat) {
    return this.snapshot.seats[seat].control === "bot";
  }

  /** @param {number} seat */
  name(seat) {
    const { level, name = "" } = this.snapshot.seats[seat];
    if (seat === this.you) return pgettext("player", "You");
    return level ? botName(level) : name;
  }
}

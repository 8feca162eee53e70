// What a game gives the page, and what it gets. Its folder has two modules: card.js and game.js.
/** @import { Table } from "../net/table.js" */
/** @import { GameMap, Snapshot } from "../net/wire.js" */
/** @import { IconName } from "../ui/icons.js" */

/**
 * card.js, for the screens before the game. The join screen waits for it, so it imports only dom.js, flags.js and
 * words.js from ui/.
 * @typedef {object} GameCard
 * @property {() => string} title
 * @property {() => string} motto The game in a line.
 * @property {{least: number, most: number, usual: number}} seats
 * @property {boolean} [hasPuzzles] Its folder then has a puzzle.js too: see screens/puzzles/puzzles.js.
 * @property {() => Promise<void>} [loadWords] Fetches its messages, if they have a file of their own.
 * @property {(map?: GameMap) => Element} picture It fills a box of any shape. `map` is a preview, if there is one.
 */

/**
 * game.js. `create` may wait for its style sheet (`loadStyle`) and attachments. It is called once the game has started.
 * @typedef {object} GameModule
 * @property {(table: Table, frame: Frame) => GameScreen | Promise<GameScreen>} create
 */

/**
 * @typedef {object} GameScreen
 * @property {HTMLElement} element It gets the whole viewport, and keeps to the safe areas itself.
 * @property {(snapshot: Snapshot) => void} show Called once the element is in the document, and with each new snapshot.
 *   The same `seq` may come again, and some may be skipped.
 * @property {() => void} close
 */

/**
 * @typedef {object} MenuItem
 * @property {string} label
 * @property {IconName} icon
 * @property {() => unknown} action
 * @property {boolean} [danger]
 */

/**
 * The general parts, for a game to place in its layout. They keep themselves up to date.
 *
 * The frame itself announces `status_line` and `log` to screen readers, calls the player when they are up, plays the
 * sounds of the end, and has the log, people, rules, pace, sound, saving and leaving in its menu. Resigning is the game's.
 * @typedef {object} Frame
 * @property {HTMLElement} chatButton 44 px square, with the unread count.
 * @property {(items?: () => MenuItem[]) => HTMLElement} menuButton 44 px square. The game's own items come first.
 * @property {HTMLElement} clock A small pill, hidden at a table without a clock.
 * @property {HTMLElement} banners A column for trouble, votes, stand-ins and wishes, mostly empty. Lay it over the board.
 * @property {() => HTMLElement} log A new list of what has happened, which scrolls, for a layout with room for one.
 * @property {() => void} openLog
 * @property {(seat: number | null, isCovered: boolean) => void} setReader On a shared device under fog: whose log it
 *   shows, and whether the cover hides that and the announcements.
 * @property {(seat?: number) => Promise<{intent: any, words: string} | null>} hint Warns if the rating is at stake.
 *   It gives null if the player declines, the server refuses or the game moves on. See `snapshot.offers.hint`.
 * @property {() => Promise<boolean>} confirmResign Asks, and says what it does to the rating.
 * @property {() => void} save Saves the game to a file, if `snapshot.offers.export`.
 * @property {(details?: Node) => void} openEnd The end screen: who won, the game's `details`, the rating and a rematch.
 *   The game opens it, once its last move has been seen.
 * @property {() => HTMLElement} endActions The rating and the rematch alone, for the game's own sheet.
 */

export const GAMES = ["conquest", "cubes"];

/**
 * @param {string} game
 * @returns {Promise<GameCard>}
 */
export function loadCard(game) {
  return import(`./${game}/card.js`);
}

/**
 * @param {string} game
 * @returns {Promise<GameModule>}
 */
export function loadGame(game) {
  return import(`./${game}/game.js`);
}

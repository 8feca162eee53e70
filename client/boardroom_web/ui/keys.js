// Keys under any layout.

/** The key, a letter as a capital. Where the layout has no Latin letter there, it goes by the key's position. @param {KeyboardEvent} event */
export function keyOf({ key, code }) {
  const isForeign = /^\P{ASCII}$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return (isForeign && /^Key([A-Z])$/.exec(code)?.[1]) || (key.length === 1 ? key.toUpperCase() : key);
}

// Settings that survive a reload. If the browser's storage is unavailable, they are kept in memory.

/**
 * @template Value
 * @param {string} topic @param {() => Storage} store a function, since even reading `localStorage` can throw
 */
export function remembered(topic, store) {
  const prefix = `${topic}/1/`; // 1 is the format version
  /** @type {Map<string, Value | null>} */
  const inMemory = new Map();
  return {
    /** @param {string} name @returns {Value | null} */
    get(name) {
      try {
        if (!inMemory.has(name)) return JSON.parse(store().getItem(prefix + name) ?? "null");
      } catch {}
      return inMemory.get(name) ?? null;
    },
    /** @param {string} name @param {Value | null} value */
    set(name, value) {
      try {
        if (value === null) store().removeItem(prefix + name);
        else store().setItem(prefix + name, JSON.stringify(value));
        inMemory.delete(name);
      } catch {
        inMemory.set(name, value);
      }
    },
  };
}

/** Each page's scroll position. @type {ReturnType<typeof remembered<number>>} */
export const scrollPositions = remembered("hangman-styles/scrolled", () => sessionStorage);

// Gives Go localStorage and sessionStorage. They throw in a sandbox and when they are full,
// and Go cannot catch what JavaScript throws.

/** @typedef {"localStorage" | "sessionStorage"} StorageName */

/** The Embed dialog's preview shares its tab's sessionStorage, which holds the visitor's work. */
const isPreview = new URLSearchParams(location.search).has("preview");

/**
 * Returns the result of an action on a storage, or the fallback if that is not allowed.
 * @template T
 * @param {StorageName} name
 * @param {T} fallback
 * @param {(storage: Storage) => T} action
 */
function withStorage(name, fallback, action) {
  if (isPreview && name === "sessionStorage") return fallback;
  try {
    return action(window[name]);
  } catch {
    return fallback;
  }
}

/** @type {(name: StorageName, key: string) => string} */
const getStored = (name, key) => withStorage(name, "", (storage) => storage.getItem(key) ?? "");

/** @type {(name: StorageName, key: string, text: string) => boolean} */
const setStored = (name, key, text) =>
  withStorage(name, false, (storage) => {
    storage.setItem(key, text);
    return true;
  });

/** @type {(name: StorageName, key: string) => void} */
const removeStored = (name, key) => withStorage(name, undefined, (storage) => storage.removeItem(key));

/** @type {(name: StorageName, prefix: string) => string[]} */
const storedKeys = (name, prefix) => {
  const keys = withStorage(name, [], Object.keys);
  return keys.filter((key) => key.startsWith(prefix)).sort();
};

Object.assign(window.engram, { getStored, setStored, removeStored, storedKeys });

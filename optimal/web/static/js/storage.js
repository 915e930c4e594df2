// The browser's storage, which may be switched off, full or damaged. The page works without it.

/** `where` is "localStorage" or "sessionStorage". */
export function recall(where, key, parse = JSON.parse) {
  try {
    return parse(window[where].getItem(key));
  } catch {
    return null;
  }
}

/** Returns whether it was kept. */
export function remember(where, key, value, write = JSON.stringify) {
  try {
    window[where].setItem(key, write(value));
    return true;
  } catch {
    return false;
  }
}

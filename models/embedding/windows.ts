/** Attention costs the square of a length, so a long program is read in windows. */

/** Symbols that decide whether a window ends after them. */
const CUT_BY = 4;

function hashBefore(symbols: readonly number[], end: number): number {
  return symbols.slice(end - CUT_BY, end).reduce((hash, symbol) => Math.imul(hash + symbol + 1, 0x9e3779b1) >>> 0, 0);
}

/**
 * Each has at most `size` symbols. They are cut by content and not by position, so that an edit seldom changes any
 * window but its own. The others then cancel in the difference of two programs, and need not be read again.
 */
export function windowsOf(symbols: readonly number[], size: number): number[][] {
  const windows: number[][] = [];
  let start = 0;
  while (symbols.length - start > size) {
    let [cut, highest] = [start + size, -1];
    for (let end = start + Math.ceil(size / 4); end <= start + size; end++) {
      const hash = hashBefore(symbols, end);
      if (hash >= highest) [cut, highest] = [end, hash];
    }
    windows.push(symbols.slice(start, cut));
    start = cut;
  }
  return [...windows, symbols.slice(start)];
}

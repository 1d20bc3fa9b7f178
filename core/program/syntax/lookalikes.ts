/** Signs that word processors, web pages and East Asian keyboards put in the place of a language's own. */

const SIGNS: Record<string, string> = {
  ...{ '‐': '-', '‑': '-', '‒': '-', '–': '-', '−': '-', '—': '--', '…': '...', '→': '->' },
  ...{ '≤': '<=', '≥': '>=', '≠': '!=', '×': '*', '∗': '*', '÷': '/', '\u037e': ';' },
  ...{ '。': '.', '、': ',', '【': '[', '】': ']', '《': '<', '》': '>' },
};
/** Full-width punctuation and numbers. Letters, `＿` and `＄` may be part of a valid name. */
const FULL_WIDTH = /^(?![＿＄])([！-／：-＠［-｀｛-～]|[０-９]+)$/;

/** The ASCII that a sign or a full-width number stands for, if it is a known one. */
export function plainSignOf(text: string): string | undefined {
  return FULL_WIDTH.test(text) ? text.normalize('NFKC') : SIGNS[text.length === 1 ? text : ''];
}

import type { Diagnostic, Language } from '../../../sandboxes/sandbox.js';
import { HIDDEN_MISFIT } from '../../problem/index.js';
import { describeCharacter, oddCharacters } from './characters.js';
import { classify } from './fault.js';
import { SAYS } from './languages/common.js';
import { COMPILERS } from './languages/index.js';
import { spanOfLine } from './lines.js';

/** Of the compiler's own words. C++ template errors run to pages. */
const QUOTED_CHARS = 200;

/** Messages that Rung has written itself, and that are no compiler's. */
const IS_WORDED = /^(The hidden tests use |The compiler ran out |\S+ is not on this machine)/;

export interface Explanation {
  /** The line at fault, which is not always the one that the compiler names. */
  line: number | null;
  explanation: string;
}

function shortened(text: string): string {
  return text.length > QUOTED_CHARS ? `${text.slice(0, QUOTED_CHARS)}…` : text;
}

/** A compiler's error in plain words, without markup. It says what is wrong, not what to write. */
export function explainDiagnostic(language: Language, diagnostic: Diagnostic, code: string): Explanation {
  if (diagnostic.message === HIDDEN_MISFIT) return { line: null, explanation: `${HIDDEN_MISFIT}.` };
  const { fault, parts, line } = classify(COMPILERS[language], diagnostic, code);
  const span = spanOfLine(code, line);
  const odd = line && oddCharacters(code, language).find(({ start }) => span.start <= start && start < span.end);
  if (odd) return { line, explanation: `${SAYS.character} ${describeCharacter(code, odd)}` };
  if (fault) {
    return { line, explanation: fault.says.replace(/\{(\w+)\}/g, (_, group: string) => shortened(parts[group] ?? '')) };
  }
  if (IS_WORDED.test(diagnostic.message)) return { line, explanation: diagnostic.message.replace(/\.?$/, '.') };
  const [first = ''] = diagnostic.message.slice(0, 2 * QUOTED_CHARS).split('\n');
  // gcc may add the corrected name, which is for a later rung to reveal.
  const words = first.replace(/ \[-[Wf][^\]]*\]$|[;.] did you mean.*$|^\w+Error: /gi, '').trim();
  return { line, explanation: `The compiler cannot accept this. In its own words: ${shortened(words)}` };
}

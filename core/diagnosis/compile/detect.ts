import { LANGUAGES, type Language } from '../../../sandboxes/sandbox.js';
import { GRAMMARS, isTooLongToParse, LITERAL, loadLanguage, parsesCleanly } from '../../program/index.js';
import { COMPILERS } from './languages/index.js';

/** One borrowed habit, such as `printf` in Java, is a slip. It takes this many more to be another language. */
const CLEAR_LEAD = 2;
/** Some 200 lines show any language. The patterns take time that grows faster than the text. */
const SAMPLE_CHARS = 6000;

/** The comments of every language, since which one applies is the question. */
const COMMENT = /\/\*[\s\S]*?\*\/|(?<=^|[;{})]|\n)[ \t]*\/\/.*|#(?!\s*(?:include|define)\b).*/.source;
const NOT_CODE = new RegExp(`("""[^]*?"""|${LITERAL})|${COMMENT}`, 'g');

async function isWellFormed(language: Language, code: string): Promise<boolean> {
  await loadLanguage(language);
  return !isTooLongToParse(language, code) && parsesCleanly(GRAMMARS[language], code);
}

/** For code that did not compile: another language in which it is plainly written, or null. */
export async function detectLanguage(code: string, expected: Language): Promise<Language | null> {
  const bare = code
    .slice(0, SAMPLE_CHARS)
    .replace(NOT_CODE, (_, string?: string) => (string ? '""' : ''))
    .replace(/\s+/g, (blanks) => (blanks.includes('\n') ? '\n' : ' '));
  const shown = (language: Language): RegExp[] => COMPILERS[language].signs.filter((sign) => sign.test(bare));
  const own = shown(expected).length;
  const [best = expected] = LANGUAGES.toSorted((a, b) => shown(b).length - shown(a).length);
  const lead = shown(best).length - own;
  if (lead >= CLEAR_LEAD) return best;
  const onlyItParses = lead > 0 && (await isWellFormed(best, code)) && !(await isWellFormed(expected, code));
  return onlyItParses && own === 0 ? best : null;
}

/** Makes pasted code what the student had in their editor. Each repair applies only to what could not be valid. */
import type { Language } from '../../../sandboxes/sandbox.js';
import { definedFunctions } from '../../problem/index.js';
import { uncapitalise } from './capitals.js';
import { plainSigns, plainSpaces } from './characters.js';
import { withoutBackslashes, withoutEntities } from './escapes.js';
import { dedent } from './indentation.js';
import { withoutGutter, withoutPrompts, withoutQuotes } from './margins.js';

type Repair = (code: string, language: Language) => string;

const byLines = (repair: (lines: string[], code: string) => string[]): Repair => {
  return (code) => repair(code.split('\n'), code).join('\n');
};

export const MOVED_LEFT = 'Your code was indented as a whole, so I moved it to the left.';

const REPAIRS: [Repair, note: string][] = [
  [plainSpaces, 'Your code had invisible characters or special spaces. I ran it without them.'],
  [withoutEntities, 'Your code was escaped as a web page is. I ran it with the signs themselves.'],
  [withoutBackslashes, 'I took out the backslashes that kept chat from formatting your code.'],
  [byLines(withoutQuotes), 'I took the quotation mark off the start of each line.'],
  [byLines(withoutGutter), 'I took the line numbers off.'],
  [
    byLines((lines, code) => withoutPrompts(lines, new Set(definedFunctions(code)))),
    'This came from a console, so I left out its prompts, test calls and answers.',
  ],
  [
    plainSigns,
    'Your code had curly quotes or other special characters, as phones add. I ran it with plain ones in their place.',
  ],
  [
    uncapitalise,
    'A line began with a capital letter that the language does not allow, as phones add. I ran it in lower case.',
  ],
  [(code, language) => (language === 'python' ? dedent(code) : code), MOVED_LEFT],
];

/** The program as it is run, and a sentence for the student on each kind of thing that was changed. */
export function tidyCode(pasted: string, language: Language): { code: string; notes: string[] } {
  let code = pasted;
  const notes: string[] = [];
  for (const [repair, note] of REPAIRS) {
    const repaired = repair(code, language);
    if (repaired !== code) notes.push(note);
    code = repaired;
  }
  return { code, notes };
}

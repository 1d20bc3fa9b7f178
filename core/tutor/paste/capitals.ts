/** Undoes the capital letter that a phone gives to the first word of a line. */
import type { Language } from '../../../sandboxes/sandbox.js';
import { scan } from '../../program/index.js';

/** Each word, with what follows it when it is used as a keyword or a call, and not given a meaning of its own. */
const PYTHON = [
  /^(Def|Class|Import|From|For|Global|Del|Raise|With|Assert)[ \t]+[\w(]/,
  /^(If|Elif|While|Return|Yield|Except)\b[ \t]*([\w("'[]|-(?!=))/,
  /^((Else|Try|Finally|Except)[ \t]*:|(Return|Pass|Break|Continue)[ \t]*(#|$)|Print[ \t]*\()/,
];
const BRACES = [
  /^(Public|Private|Protected|Static|Class|Import|Using|Typedef|Struct|Const|Unsigned|Case|Int|Char)[ \t*[\]]+\w/,
  /^((If|For|While|Switch)[ \t]*\(|(Else|Do|Try)\b[ \t]*(\{|$|\w)|(Break|Continue);|Return\b[ \t]*[\w("'!;-])/,
];
/** In Java these are classes. */
const C = [
  ...BRACES,
  /^(Void|Float|Double|Long|Short)[ \t*]+\w/,
  /^((Printf|Scanf|Puts|Putchar)[ \t]*\(.*;|Cout[ \t]*<<|Cin[ \t]*>>|Std::|Include[ \t]*[<"]|Define[ \t]+\w)/,
];
const SHAPES: Record<Language, RegExp[]> = { python: PYTHON, java: BRACES, c: C, cpp: C };
/** Enough of a line to tell its shape. */
const SHAPE_CHARS = 200;

/** A word that the program also has in any other place is a name of the student's, and stays. */
export function uncapitalise(code: string, language: Language): string {
  if (!/[A-Z][a-z]/.test(code)) return code;
  const lexemes = scan(code, language);
  const [suspects, names] = [new Set<number>(), new Set<string>()];
  let [offset, startsLine] = [0, true];
  for (const [i, { kind, text }] of lexemes.entries()) {
    if (kind === 'token' && /^[A-Z][a-z]+$/.test(text)) {
      const [line = ''] = code.slice(offset, offset + SHAPE_CHARS).split('\n', 1);
      if (startsLine && SHAPES[language].some((shape) => shape.test(line))) suspects.add(i);
      else names.add(text);
    }
    startsLine = kind === 'space' ? startsLine || text.includes('\n') : startsLine && text === '#';
    offset += text.length;
  }
  if (suspects.size === 0) return code;
  return lexemes.map(({ text }, i) => (suspects.has(i) && !names.has(text) ? text.toLowerCase() : text)).join('');
}

/** Undoes the escaping that code keeps when it is copied from the source of a page or of a message. */
import type { Language } from '../../../sandboxes/sandbox.js';
import { scan } from '../../program/index.js';

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'", nbsp: ' ', '#39': "'" };
const ENTITY = new RegExp(`&(${Object.keys(ENTITIES).join('|')});`, 'g');

/** `a &lt;` is valid if `lt` is a variable, and a string may hold any entity. Escaped text has no bare `&` or `<`. */
export function withoutEntities(code: string, language: Language): string {
  if (code.search(ENTITY) === -1 || /[&<]/.test(code.replace(ENTITY, ''))) return code;
  const tokens = scan(code, language).flatMap(({ kind, text }) => (kind === 'token' ? [text] : []));
  const isName = (text: string, i: number) =>
    Object.hasOwn(ENTITIES, text) && tokens[i - 1] !== '&' && tokens[i - 2] !== 'amp';
  if (!tokens.includes('&') || tokens.some(isName)) return code;
  return code.replace(ENTITY, (entity, name: string) => ENTITIES[name] ?? entity);
}

/** Students write `\*` and `\_` so that chat will not make italics of them. Outside a string that is never valid. */
export function withoutBackslashes(code: string, language: Language): string {
  if (!/\\[*_|~<>]/.test(code)) return code;
  const lexemes = scan(code, language);
  return lexemes
    .filter(({ text }, i) => text !== '\\' || !/^[*_|~<>]/.test(lexemes[i + 1]?.text ?? ''))
    .map(({ text }) => text)
    .join('');
}

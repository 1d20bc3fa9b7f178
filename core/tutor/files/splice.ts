/** Puts a fragment into its file, each definition in the place of the one of that name. The rest stays as it is. */
import { scan } from '../../program/index.js';
import { isMethod, lacksNeeded, type Pair } from './fragment.js';
import { allItems, type Item, wordsIn } from './outline.js';

interface Change {
  start: number;
  end: number;
  text: string;
  /** The function or class that `text` is. */
  name?: string | undefined;
}

/** The file itself is null. */
type Scope = Item | null;

export interface Spliced {
  text: string;
  /** What was put in, with its first and last line in `text`. */
  definitions: { name: string; first: number; last: number }[];
}

/** Far more overloads than a real class has. */
const MAX_NAMESAKES = 20;

const lineStart = (text: string, at: number): number => (at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1);
const indentAt = (text: string, at: number): string => /^[ \t]*/.exec(text.slice(lineStart(text, at), at))?.[0] ?? '';
const isScope = ({ kind }: Item): boolean => kind === 'class' || kind === 'namespace';
const isDefinition = ({ kind }: Item): boolean => kind === 'function' || kind === 'class';

/** With the comment lines just above it, and a comment that ends its last line. */
function withComments(text: string, { start, end }: Item, language: Pair['language']): [number, number] {
  const comment = language === 'python' ? /^\s*#/ : /^\s*(\/\/|\/\*|\*)/;
  const above = text.slice(0, lineStart(text, start)).split('\n').slice(0, -1);
  const lines = above.slice(above.findLastIndex((line) => !comment.test(line)) + 1).join('\n');
  const isWhole = lines !== '' && (!lines.includes('*/') || /^\s*\/[*/]/.test(lines));
  const from = isWhole ? lineStart(text, start) - 1 - lines.trimStart().length : start;
  const after = (language === 'python' ? /^[ \t]*#.*/ : /^[ \t]*\/\/.*/).exec(text.slice(end))?.[0] ?? '';
  return [from, end + after.length];
}

/** The indentation that an item had in the student's editor. Chat trims it from a message's first line. */
function ownIndent({ paste, language }: Pair, item: Item, wanted: string): string {
  const indent = indentAt(paste.text, item.start);
  const rest = paste.text.slice(item.start, item.end).match(/(?<=\n)[ \t]*(?=\S)/g) ?? [];
  if (indent !== '' || rest.length === 0) return indent;
  const isDeep = (each: string) => each.startsWith(wanted + wanted);
  return language === 'python' ? (rest.every(isDeep) ? wanted : '') : (rest.at(-1) as string);
}

/** An item's text for a line that is already indented by `indent`. The inside of a long string keeps its value. */
function textAt(pair: Pair, item: Item, indent: string): string {
  const { paste, language } = pair;
  const own = ownIndent(pair, item, indent);
  const parts = scan(paste.text.slice(...withComments(paste.text, item, language)), language);
  const shift = (text: string) => text.replace(new RegExp(`\\n(?:${own})?(?!\\n)`, 'g'), `\n${indent}`);
  const isDocstring = (at: number) => parts[at - 1]?.text.includes('\n') && parts[at - 2]?.text === ':';
  return parts.map(({ kind, text }, at) => (kind !== 'string' || isDocstring(at) ? shift(text) : text)).join('');
}

const membersOf = ({ file }: Pair, scope: Scope): Item[] => scope?.members ?? file.items;

/** Of overloads, or methods of one name in several classes: the one with the same parameters, then the most words in common. */
function closest(pair: Pair, item: Item, candidates: readonly Item[]): Item | undefined {
  const { paste, file, language } = pair;
  const words = wordsIn(paste.text.slice(item.start, item.end), language);
  const score = (other: Item) =>
    2e6 * Number(other.signature.join() === item.signature.join()) +
    1e6 * Number(other.signature.length === item.signature.length) +
    [...wordsIn(file.text.slice(other.start, other.end), language)].filter((word) => words.has(word)).length;
  const same = candidates.filter(({ kind, name }) => kind === item.kind && name === item.name).slice(0, MAX_NAMESAKES);
  const scores = same.map(score);
  return same[scores.indexOf(Math.max(...scores))];
}

/** Each item's counterpart. Those with the same parameters choose first, so that a new overload displaces none. */
function counterparts(pair: Pair, items: readonly Item[], members: readonly Item[]): Map<Item, Item> {
  const found = new Map<Item, Item>();
  const free = new Set(members);
  for (const isExact of [true, false]) {
    for (const item of items.filter((each) => !found.has(each))) {
      const fitting = [...free].filter(({ signature }) => !isExact || signature.join() === item.signature.join());
      const other = closest(pair, item, fitting);
      if (other && free.delete(other)) found.set(item, other);
    }
  }
  return found;
}

function replacing(pair: Pair, item: Item, old: Item): Change[] {
  const { paste, file, language } = pair;
  if (item.kind === 'import' || item.kind === 'other') return [];
  if (item.kind === 'namespace' || (item.kind === 'class' && lacksNeeded([item], [old], pair))) {
    const heading = { start: old.start, end: old.bodyStart, text: paste.text.slice(item.start, item.bodyStart) };
    return [heading, ...merging(pair, item.members, old)];
  }
  const [from, end] = withComments(file.text, old, language);
  const start = withComments(paste.text, item, language)[0] < item.start ? from : old.start;
  const text = textAt(pair, item, indentAt(file.text, old.start));
  return [{ start, end, text, name: isDefinition(item) ? item.name : undefined }];
}

/** Before `next`, or else after the scope's last member, or in a scope with none at the end of its body. */
function inserting(pair: Pair, item: Item, scope: Scope, next: Item | undefined): Change {
  const { file, language } = pair;
  const members = membersOf(pair, scope).filter(({ name }) => name !== '# endif');
  const last =
    item.kind === 'import' ? members.findLast(({ kind }) => kind === 'import') : next ? undefined : members.at(-1);
  const beside = last ?? (item.kind === 'import' ? members.find(({ name }) => !/^["']/.test(name)) : next);
  const [name, gap] = isDefinition(item) ? [item.name, '\n\n'] : [undefined, '\n'];
  if (!beside) {
    const at = scope && language !== 'python' ? lineStart(file.text, scope.end) : (scope?.end ?? file.text.length);
    const [start, indent] = [Math.max(at, scope?.bodyStart ?? 0), scope?.kind === 'class' ? '    ' : ''];
    return {
      start,
      end: start,
      text: `${file.text[start - 1] === '\n' ? '' : '\n'}${indent}${textAt(pair, item, indent)}\n`,
      name,
    };
  }
  const indent = indentAt(file.text, beside.start);
  const [[from, to], text] = [withComments(file.text, beside, language), textAt(pair, item, indent)];
  const start = last ? to : from;
  return { start, end: start, text: last ? gap + indent + text : text + gap + indent, name };
}

function merging(pair: Pair, items: readonly Item[], scope: Scope): Change[] {
  const members = membersOf(pair, scope);
  const found = counterparts(pair, items, members);
  const entry = members.find(({ name }) => name === 'main' || name.startsWith('if __name__'));
  return items.flatMap((item, at) => {
    const old = found.get(item);
    if (old) return replacing(pair, item, old);
    const following = items.slice(at + 1).find((each) => found.has(each) && each.kind !== 'import');
    const next = following ? found.get(following) : isDefinition(item) ? entry : undefined;
    return [inserting(pair, item, scope, next)];
  });
}

/** Where each of the paste's outermost items goes: with its namesake, or else with the items around it. */
function scopesOf(pair: Pair): Scope[] {
  const { paste, file, language } = pair;
  const scopes = allItems(file.items).filter(isScope);
  const home = (item: Item): Scope | undefined => {
    const isOutside = language === 'python' && item.kind === 'function' && !isMethod(item, pair);
    if (item.kind === 'import' || (isOutside && closest(pair, item, file.items))) return null;
    const candidates =
      language === 'python' && isMethod(item, pair) ? scopes.flatMap(({ members }) => members) : allItems(file.items);
    const old = closest(pair, item, candidates);
    if (!old) return isOutside || (language !== 'cpp' && item.kind === 'class') ? null : undefined;
    return scopes.find(({ members }) => members.includes(old)) ?? null;
  };
  const homes = paste.items.map(home);
  const known = homes.filter((_, at) => paste.items[at]?.kind !== 'import').find((each) => each !== undefined);
  const hasMethod = paste.items.some((item) => item.kind === 'function' && isMethod(item, pair));
  const wrapper = scopes.find(({ kind }) => (hasMethod ? kind === 'class' : kind === 'namespace')) ?? null;
  return homes.map((each, at) => {
    const item = paste.items[at] as Item;
    if (each !== undefined) return each;
    if (language === 'python') return item.kind === 'function' ? (known ?? wrapper) : null;
    return item.kind === 'namespace' || item.name.includes('::') ? null : known === undefined ? wrapper : known;
  });
}

export function splice(pair: Pair): Spliced {
  const scopes = scopesOf(pair);
  const itemsFor = (scope: Scope) => pair.paste.items.filter((_, at) => scopes[at] === scope);
  const changes = [...new Set(scopes)].flatMap((scope) => merging(pair, itemsFor(scope), scope));
  const definitions: Spliced['definitions'] = [];
  let [text, at] = ['', 0];
  const lineNow = () => text.split('\n').length;
  for (const change of changes.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const space = /^\s*/.exec(change.text)?.[0] ?? '';
    text += pair.file.text.slice(at, Math.max(at, change.start)) + space;
    const first = lineNow();
    text += change.text.trim();
    if (change.name) definitions.push({ name: change.name, first, last: lineNow() });
    text += change.text.slice(space.length + change.text.trim().length);
    at = Math.max(at, change.end);
  }
  return { text: text + pair.file.text.slice(at), definitions };
}

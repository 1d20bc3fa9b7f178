/** What a student is told of how their files were put together. */
import { counted, inline, type Part, type Reply, say } from '../../common/index.js';
import { clipped } from '../../hints/index.js';
import type { Doubt } from './match.js';
import type { Slot } from './slots.js';
import type { Spliced } from './splice.js';

/** Names in one sentence. With more, the count says it better. */
export const MAX_NAMED = 4;
const NAME_CHARS = 60;

export function nameList(names: readonly string[], joiner = 'and'): Part[] {
  const shown: Part[] = names
    .slice(0, MAX_NAMED)
    .map((name) => (name ? inline(clipped(name, NAME_CHARS)) : 'your main file'));
  const parts = names.length > MAX_NAMED ? [...shown, `${names.length - MAX_NAMED} more`] : shown;
  return parts.flatMap((part, at) => [at === 0 ? '' : at === parts.length - 1 ? ` ${joiner} ` : ', ', part]);
}

/** For the names that files came under, which the log leaves out. */
export function uploadList(names: readonly string[]): Part[] {
  return nameList(names).map((part) => (typeof part === 'string' ? part : { ...part, upload: true }));
}

const ofAny = (names: readonly string[], ...sentence: Part[]): Reply => (names.length > 0 ? say(...sentence) : []);

export function passedOver(names: readonly string[]): Reply {
  return ofAny(names, 'I passed over ', ...uploadList(names), ": I use the course's own tests and support files.");
}

export function unused(names: readonly string[]): Reply {
  return ofAny(names, 'I left out ', ...uploadList(names), ', which your program does not use.');
}

export function notRead(names: readonly string[]): Reply {
  return ofAny(names, 'I left out ', ...uploadList(names), ', which I could not read as source code.');
}

export function stoodIn(names: readonly string[], from: 'last' | 'starter'): Reply {
  const source = from === 'last' ? 'the last version that you sent' : "the starter's version";
  return ofAny(names, 'For ', ...nameList(names), ` I used ${source}.`);
}

export function takenAs(sent: string, slot: string, isAll: boolean): Reply {
  return say(
    'I took ',
    ...(sent ? uploadList([sent]) : [isAll ? 'your code' : 'one code block']),
    ' as ',
    ...nameList([slot]),
    '.',
  );
}

/** The lines say where in the whole file the paste now is, which is what a hint's line numbers count in. */
export function putInto(definitions: Spliced['definitions'], { name, fallback }: Slot): Reply {
  const [only, ...more] = definitions;
  const what = only ? nameList([...new Set(definitions.map((each) => each.name))]) : ['that'];
  const file = name ? nameList([name]) : ['the program'];
  const whole = fallback?.from === 'starter' ? ["the starter's ", ...file] : ['your last version of ', ...file];
  const lines = only && (only.first === only.last ? `line ${only.first}` : `lines ${only.first} to ${only.last}`);
  const where = lines && more.length === 0 ? `, as ${lines}.` : '. Line numbers are those of the whole file.';
  return say('I put ', ...what, ' into ', ...whole, where);
}

export function blocksLeftOut(count: number): Reply {
  if (count === 0) return [];
  return say(`I left out ${counted(count, 'code block')} with no name. To have one run, put its file's name above it.`);
}

export function describeDoubt({ files, slots }: Doubt): Reply {
  const names = files.map(({ name }) => name);
  if (files.length > 1) return say(...uploadList(names), ' could each be ', ...nameList(slots), '.');
  return say(...(names[0] ? uploadList(names) : ['Your code']), ' could belong in ', ...nameList(slots, 'or'), '.');
}

export const SEND_THE_NAME = say('I have kept your code, so send just the name of the one that you mean.');

export function noneOfYours(given: readonly string[], wanted: readonly string[]): Reply {
  return [...passedOver(given), ...say('That leaves no code of yours to run. Send ', ...nameList(wanted), '.')];
}

export const MAIN_IS_TAKEN = say(
  'Your program imports ',
  inline('main.py'),
  ', but I run the program itself under that name. Rename that file and its import, and send both again.',
);

export function tooMuch(files: number, kilobytes: number): Reply {
  return say(`I run up to ${files} files, of ${kilobytes} KB in all. Send only those that this problem needs.`);
}

/** Reads values as staff type them, in chat, on the command line or in a form. */
import { InputError, parseShare } from '../../common/index.js';

/** Of a value quoted back in a message. */
const QUOTED_CHARS = 60;

function refuse(typed: string, wanted: string): never {
  throw new InputError(`"${typed.slice(0, QUOTED_CHARS)}" is not ${wanted}.`);
}

/** `default` removes a setting, and reads as null. */
export function orDefault<T>(typed: string, read: (typed: string) => T): T | null {
  return /^default$/i.test(typed.trim()) ? null : read(typed.trim());
}

export function readChoice<T extends string>(choices: readonly T[], typed: string): T {
  return (
    choices.find((choice) => choice === typed.trim().toLowerCase()) ?? refuse(typed, `one of ${choices.join(', ')}`)
  );
}

export function readCount(typed: string, least: number, most: number): number {
  const count = /^\d+$/.test(typed.trim()) ? Number(typed) : Number.NaN;
  return least <= count && count <= most ? count : refuse(typed, `a whole number from ${least} to ${most}`);
}

/** `90`, `90s` or `2 min`. */
export function readSeconds(typed: string, most: number): number {
  const [, count, minutes] = /^(\d+)\s*(?:s(?:ec(?:ond)?s?)?|(m(?:in(?:ute)?s?)?))?$/i.exec(typed) ?? [];
  const seconds = Number(count) * (minutes ? 60 : 1);
  return seconds <= most ? seconds : refuse(typed, `a time of up to ${most} seconds, such as 45 or 2 min`);
}

/** A bare `1` could be all of it or a hundredth, and is refused. */
export function readShare(typed: string): number {
  const share = parseShare(typed);
  return share <= 1 && typed !== '1' ? share : refuse(typed, 'a share from 0% to 100%, such as 25% or 1/3');
}

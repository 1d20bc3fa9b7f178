/** Reads the values of options. */
import { InvalidArgumentError } from 'commander';
import { LOSSES, type LossWeights } from '../../models/embedding/job.js';
import { BudgetSeconds } from '../config.js';

export function collect(value: string, previous: string[] = []): string[] {
  return [...previous, value];
}

export function count(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('Give a whole number, 1 or more.');
  return Number(value);
}

export function countBetween(least: number, most: number): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && least <= Number(value) && Number(value) <= most) return Number(value);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export function seed(value: string): number {
  if (!/^\d{1,9}$/.test(value)) throw new InvalidArgumentError('Give a whole number of up to nine digits.');
  return Number(value);
}

export function name(value: string): string {
  if (value.trim() === '') throw new InvalidArgumentError('Give a name.');
  return value.trim();
}

export function courseName(value: string): string {
  if (/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,39}$/u.test(value.trim())) return value.trim();
  throw new InvalidArgumentError('Give up to 40 letters, digits, dots and dashes, such as cs101-spring.');
}

export function url(value: string): string {
  if (!URL.canParse(value)) throw new InvalidArgumentError('Give a whole address, with https:// or http://.');
  return value.replace(/\/$/, '');
}

export function seconds(value: string): number {
  const parsed = BudgetSeconds.safeParse(value);
  if (!parsed.success) throw new InvalidArgumentError(`It ${parsed.error.issues[0]?.message}.`);
  return parsed.data;
}

export function choice<T extends string>(choices: readonly T[], value: string): T {
  const chosen = choices.find((candidate) => candidate === value.trim().toLowerCase());
  if (!chosen) throw new InvalidArgumentError(`Choose from ${choices.join(', ')}.`);
  return chosen;
}

export function choices<T extends string>(among: readonly T[]): (value: string) => T[] {
  return (value) => value.split(',').map((each) => choice(among, each));
}

export function mask(value: string): string {
  if (!/^[01]+$/.test(value.trim())) throw new InvalidArgumentError('Give 1 or 0 for each test, such as 1101.');
  return value.trim();
}

/** `contrastive=0,reconstruction=1`. */
export function weights(value: string): Partial<LossWeights> {
  const entries = value.split(',').map((entry) => {
    const [, loss, weight] = /^(.*)=\s*(\d*\.?\d+)\s*$/.exec(entry) ?? [];
    if (loss === undefined)
      throw new InvalidArgumentError('Give LOSS=NUMBER, such as contrastive=0.5, with commas between.');
    return [choice(LOSSES, loss), Number(weight)];
  });
  return Object.fromEntries(entries);
}

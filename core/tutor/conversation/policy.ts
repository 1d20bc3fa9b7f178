/** Which rung a request gets. Pure: the clock, the caps and the budget arrive as values. */
import { type Cap, LEVELS, type Level } from '../../common/index.js';

/**
 * - `start`: a first submission, or one that made progress
 * - `edit`: a real edit that made no progress
 * - `more`: asking for the next rung of the same code
 * - `again`: the same code again, or the second half of a double click
 */
export type Move = 'start' | 'edit' | 'more' | 'again';

export interface Situation {
  move: Move;
  /** The highest rung delivered so far, and how long ago it was reached. */
  seen: Level | null;
  secondsSinceClimb: number;
  waitSeconds: number;
  /** The rung at which this student starts each bug. */
  start: Level;
  cap: Exclude<Cap, 'off'>;
  /** The highest rung that this submission has. */
  top: Level;
  /** Rungs below `top` that hold nothing, as between Rung's last and a note of the staff's. They are stepped over. */
  empty?: readonly Level[];
  /** Whether the step's code has been shown before, or fits in what is left of the budget. */
  affordable: boolean;
}

/** What asking for more would bring. */
export type Next = { kind: 'ready' | 'top' | 'cap' | 'budget' } | { kind: 'wait'; seconds: number };

export interface Decision {
  level: Level;
  /** Whether this rung was reached just now, which starts the wait for the next. */
  climbed: boolean;
  next: Next;
}

export function height(level: Level): number {
  return LEVELS.indexOf(level);
}

function lowest(...levels: Level[]): Level {
  return LEVELS.find((level) => levels.includes(level)) as Level;
}

function above({ empty = [] }: Situation, level: Level): Level {
  return LEVELS.slice(height(level) + 1).find((each) => !empty.includes(each)) ?? level;
}

/** That rung, or the nearest below it that holds something. */
function footing({ empty = [] }: Situation, level: Level): Level {
  return LEVELS.slice(0, height(level) + 1).findLast((each) => !empty.includes(each)) ?? level;
}

/** The tests alone leave little to think about, so the step from them is free, unless it leads straight to code. */
function secondsToWait(situation: Situation, from: Level, elapsed: number): number {
  if (from === 'tests' && above(situation, from) !== 'code') return 0;
  // A clock that was put back must not lengthen the wait.
  return Math.max(0, Math.ceil(situation.waitSeconds - Math.max(0, elapsed)));
}

function earned(situation: Situation): Level {
  const { move, seen, secondsSinceClimb } = situation;
  const start = footing(situation, situation.start);
  if (move === 'start' || seen === null || height(seen) < height(start)) return start;
  const climbs = move === 'edit' || (move === 'more' && secondsToWait(situation, seen, secondsSinceClimb) === 0);
  return climbs ? above(situation, seen) : seen;
}

function nextAfter(situation: Situation, level: Level, elapsed: number): Next {
  if (level === situation.top) return { kind: 'top' };
  if (level === situation.cap) return { kind: 'cap' };
  if (above(situation, level) === 'code' && !situation.affordable) return { kind: 'budget' };
  const seconds = secondsToWait(situation, level, elapsed);
  return seconds > 0 ? { kind: 'wait', seconds } : { kind: 'ready' };
}

export function decide(situation: Situation): Decision {
  const { move, seen, cap, top, affordable } = situation;
  const level = footing(situation, lowest(earned(situation), cap, top, affordable ? 'code' : 'operation'));
  const climbed = move === 'start' || move === 'edit' || seen === null || height(level) > height(seen);
  return { level, climbed, next: nextAfter(situation, level, climbed ? 0 : situation.secondsSinceClimb) };
}

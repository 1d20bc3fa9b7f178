/** Which rungs answer a topic. Words choose among the rungs that the policy allows, and never add to them. Pure. */
import { LEVELS, type Level } from '../../common/index.js';
import type { HintTopic } from '../words/topic.js';
import { type Decision, height } from './policy.js';

/** The rung that answers each topic. Only a plain request for more goes as far as code, and so spends the budget. */
const AIMS: Record<HintTopic, Level> = {
  tests: 'tests',
  check: 'tests',
  where: 'location',
  failing: 'location',
  start: 'location',
  trace: 'location',
  unsure: 'location',
  why: 'operation',
  confused: 'operation',
  trouble: 'operation',
  'how-to': 'operation',
  crash: 'operation',
  slow: 'operation',
  compile: 'operation',
  'no-output': 'operation',
  'wrong-output': 'operation',
  forbidden: 'operation',
  more: 'code',
  answer: 'code',
};

/** Whether the answer lies above a rung. */
export function aimsAbove(topic: HintTopic, level: Level): boolean {
  return height(AIMS[topic]) > height(level);
}

export function isAboutResults(topic: HintTopic | undefined): boolean {
  return topic !== undefined && AIMS[topic] === 'tests';
}

/** Whether it asks for the next rung, whichever that is, as the button does with no words at all. */
export function isAboutNext(topic: HintTopic | undefined): boolean {
  return topic === undefined || AIMS[topic] === 'code';
}

/**
 * A question climbs as More help does, while its answer lies higher up. One that `waited` behind another request was
 * written before that was answered, so it goes no further than the place, which is what it was sent after the code for.
 */
export function moveFor(topic: HintTopic, seen: Level, waited: boolean): 'more' | 'again' {
  const isEarly = waited && (seen !== 'tests' || isAboutNext(topic));
  return aimsAbove(topic, seen) && !isEarly ? 'more' : 'again';
}

export function upTo(level: Level): Level[] {
  return LEVELS.slice(0, height(level) + 1);
}

/** From the lowest. A rung that was reached just now is always among them. */
export function rungsFor(topic: HintTopic, { level, climbed }: Decision): Level[] {
  const aim = AIMS[topic];
  if (climbed || aim === 'code') return [level];
  if (aim === 'operation' && height(level) >= height(aim)) return ['location', 'operation'];
  return [height(aim) < height(level) ? aim : level];
}

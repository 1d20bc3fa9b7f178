/** What a student's words ask for. */
import { DECLINED, DENIED, OFF_TOPIC, PATTERNS } from './patterns.js';
import { termsOf } from './spelling.js';

/** What a student says that their program does. */
export type Complaint = 'crash' | 'slow' | 'compile' | 'no-output' | 'wrong-output' | 'forbidden';

/** The topics that are answered from the ladder. */
export type HintTopic =
  | Complaint
  | 'more'
  | 'answer'
  | 'confused'
  | 'why'
  | 'where'
  | 'tests'
  | 'failing'
  | 'check'
  | 'start'
  | 'trace'
  | 'how-to'
  | 'trouble'
  /** Probably about the program, though it is not clear what they ask. */
  | 'unsure';

const OTHER_TOPICS = ['ta', 'statement', 'thanks', 'okay'] as const;
export type Topic = HintTopic | (typeof OTHER_TOPICS)[number];

export function isHintTopic(topic: Topic | undefined): topic is HintTopic {
  return topic !== undefined && !OTHER_TOPICS.some((other) => other === topic);
}

/** Nothing for words that are not understood. */
export function readTopic(words: string): Topic | undefined {
  const said = termsOf(words);
  const wanted = said.replace(DECLINED, '.');
  const terms = wanted
    .replace(DENIED, 'trouble-free')
    .replace(/(\. )+/g, '. ')
    .replace(/^[. ]+|[. ]+$/g, '');
  const found = PATTERNS.find(([, pattern]) => terms.search(pattern) !== -1);
  if (found && found[0] !== 'unsure') return found[0];
  if (terms.includes('trouble-free')) return 'check';
  return wanted !== said || said === 'not' ? 'okay' : found?.[0];
}

/** For words that were not understood. Any sentence may be, in any language, unless it is plainly about something else. */
export function mayBeAboutProgram(words: string): boolean {
  const terms = termsOf(words);
  // Some scripts put no spaces between words.
  return /\S \S|\p{Lo}{3}/u.test(terms) && terms.search(OFF_TOPIC) === -1;
}

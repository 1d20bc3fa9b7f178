import { html } from 'hono/html';
import type { Ladder, Outcome } from '../../../core/hints/index.js';
import { diffBetween, listing, replyView } from './code.js';
import { replayView } from './replay.js';
import { type Html, levelTag, maskMarks } from './text.js';

export const OUTCOME_LOOKS: Record<Outcome, { name: string; colour: string }> = {
  fix: { name: 'whole fix', colour: 'good' },
  step: { name: 'a step only', colour: 'operation' },
  place: { name: 'a place only', colour: 'neutral' },
  none: { name: 'nothing found', colour: 'bad' },
  passes: { name: 'passes already', colour: 'tests' },
  language: { name: 'in another language', colour: 'line' },
};

export function ladderSummary({ outcome, mask, seconds, proposer }: Ladder): Html {
  const { name, colour } = OUTCOME_LOOKS[outcome];
  return html`<span class="tag ${colour}">${name}</span> ${maskMarks(mask)}
    <small class="muted">${seconds.toFixed(1)} s${proposer && `, found by ${proposer}`}</small>`;
}

/** The program beside its ladder, and below them its trace. */
export function ladderView({ rungs, fix, replay }: Ladder, code: string): Html {
  const whole = fix !== null && (diffBetween(code, fix) ?? listing(fix));
  return html`<div class="columns spaced"><div>${listing(code)}</div><div>${rungs.map(({ level, reply }) => html`<div class="told ${level}"><div class="tags">${levelTag(level)}</div>${replyView(reply)}</div>`)}
    ${whole && html`<div class="told"><span class="tag">the whole fix, for staff only</span>${whole}</div>`}</div></div>
    ${replay && replayView(replay, code)}`;
}

/** Whether students can see a problem, and why not. */
import { html } from 'hono/html';
import type { Ruling } from '../../../core/hints/index.js';
import type { Visit } from '../site.js';
import { type Html, levelTag, time } from './text.js';

/** For the list of problems. */
export function visibilityTag({ isClosed, releasedAt, lockedUntil, cap }: Ruling, zone: string): Html {
  if (cap.value !== 'off') return levelTag(cap.value);
  const why = isClosed
    ? 'closed'
    : releasedAt !== null
      ? html`opens ${time(releasedAt, zone)}`
      : lockedUntil !== null
        ? html`locked until ${time(lockedUntil, zone)}`
        : 'level off';
  return html`<span class="tag bad">hidden</span> ${why}`;
}

/** Every reason that holds, since removing one would leave the others. `isOff` is about its level alone. */
export function hiddenNote({ var: { base, zone } }: Visit, ruling: Ruling, isOff: boolean): Html | false {
  const { isClosed, releasedAt, lockedUntil, cap } = ruling;
  const reasons = [
    isClosed && 'It is closed. ',
    releasedAt !== null && html`It is not released until ${time(releasedAt, zone)}. `,
    lockedUntil !== null && html`Rung is locked until ${time(lockedUntil, zone)}. `,
    isOff && 'Its level is off. ',
  ];
  const isByRule = reasons.slice(1).some(Boolean);
  return (
    cap.value === 'off' &&
    html`<p class="note bad"><strong>This problem is hidden from students.</strong> ${reasons}
      ${isByRule && html`<a href="${base}/rules">See the rules.</a>`}</p>`
  );
}

/** A trace's events in words, for students and for the staff's pages. */
import type { Trace, TraceEvent } from '../diagnosis/index.js';

/** What an event did, in a few phrases. None if it changed nothing that can be shown. */
export function describeEvent({ kind, within, values, changed, held, test, returned, printed }: TraceEvent): string[] {
  const settings = changed.flatMap((name) =>
    name === 'self' || /^(\?|\[\?, …\])$/.test(values[name] ?? '') ? [] : `${name} = ${values[name]}`,
  );
  return [
    ...(kind === 'call' ? [`${within} starts`] : []),
    ...settings,
    ...(held === undefined ? [] : [`${test}? ${held ? 'yes' : 'no'}`]),
    ...(printed === undefined ? [] : [`prints ${JSON.stringify(printed)}`]),
    ...(returned === undefined ? [] : [`returns ${returned}`]),
  ];
}

/** Nothing for a run that finished. */
export function describeEnding({ ending, events }: Pick<Trace, 'ending' | 'events'>): string | null {
  const line = events.at(-1)?.line;
  if (ending === 'finished') return null;
  if (ending === 'cut') return 'It was still going when I stopped following it.';
  return ending === 'crashed'
    ? `The last line to start before the crash was line ${line}.`
    : `It was stopped on line ${line}.`;
}

/** How staff turn the digest and the alert on and off. */
import { inline, type Part, type Reply } from '../../common/index.js';
import { DAY_MS, occurrencesAround, readTimeOfDay, showTime } from '../../hints/index.js';
import { countActiveStudents, selectAnnouncements } from '../../store/index.js';
import { hasStaffChannel } from '../calls/web-calls.js';
import { type Desk, record, rulingAt } from './desk.js';
import { confirm } from './rules.js';
import { readCount } from './values.js';

/** One student is no spike, and an alert on them would point at a person. */
const FEWEST_STUDENTS = 2;
const MOST_STUDENTS = 1000;
const SUGGESTION = { least: 5, shareOfClass: 0.1, days: 14 };

const NO_CHANNEL: Part[] = [
  ' No staff channel is set, so nothing is posted yet. Add Rung to a private channel, and type ',
  inline('/rung-staff calls here'),
  ' in it.',
];

const isOff = (typed: string): boolean => /^(off|default)$/i.test(typed.trim());
const aboutChannel = ({ store }: Desk): Part[] => (hasStaffChannel(store) ? [] : NO_CHANNEL);

export function setDigest(desk: Desk, typed: string): Reply {
  if (isOff(typed)) return confirm(desk, () => record(desk, 'digest', null), 'No digest is posted.');
  const timeOfDay = readTimeOfDay(typed);
  const { zone } = rulingAt(desk);
  const sent = selectAnnouncements(desk.store, 'digest').map(({ subject }) => subject);
  const next = occurrencesAround(timeOfDay, zone, desk.now()).find(
    ({ date, time }) => time > desk.now() && !sent.includes(date),
  );
  const effect = `${next ? `The next is on ${showTime(next.time, zone)}. ` : ''}A day with no requests has none.`;
  return confirm(desk, () => record(desk, 'digest', timeOfDay), effect, ...aboutChannel(desk));
}

function suggestedStudents({ store, now }: Desk): number {
  const active = countActiveStudents(store, now() - SUGGESTION.days * DAY_MS);
  return Math.min(MOST_STUDENTS, Math.max(SUGGESTION.least, Math.round(SUGGESTION.shareOfClass * active)));
}

/** `on` takes a number that suits the size of the class. */
export function setAlert(desk: Desk, typed: string): Reply {
  if (isOff(typed)) return confirm(desk, () => record(desk, 'alert', null), 'No alert is posted.');
  const isOn = /^on$/i.test(typed.trim());
  const students = isOn ? suggestedStudents(desk) : readCount(typed, FEWEST_STUDENTS, MOST_STUDENTS);
  const effect = 'Staff are told when that many are stuck on one thing.';
  return confirm(desk, () => record(desk, 'alert', students), effect, ...aboutChannel(desk));
}

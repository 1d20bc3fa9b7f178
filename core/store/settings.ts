import {
  type Change,
  channelsCalled,
  type Scope,
  type Setting,
  type SettingName,
  type Values,
} from '../hints/index.js';
import { selectChannelNames } from './channels.js';
import { parseSetting } from './shapes.js';
import type { Store } from './store.js';

const SELECT = `SELECT settings.id, settings.name, channel, problem_id AS problemId, student_id AS studentId, entry, value,
    listing ->> 'id' AS problem, coalesce(display_name, students.name) AS student,
    changed_by AS changedBy, changed_at AS changedAt
  FROM settings LEFT JOIN problems ON problems.id = problem_id LEFT JOIN students ON students.id = student_id`;

type Row = Omit<Change, 'value'> & { value: string | null };

const parsed = (row: Row) => ({ ...row, value: parseSetting(row.value) }) as Change;

/** A value of null removes the setting. */
export function insertSetting<Name extends SettingName>(
  { db, courseId }: Store,
  change: Partial<Scope> & { name: Name; value: Values[Name] | null; changedBy: string; changedAt: number },
): void {
  const everywhere = { channel: null, problemId: null, studentId: null, entry: null };
  db.prepare(
    `INSERT INTO settings (course_id, name, channel, problem_id, student_id, entry, value, changed_by, changed_at)
     VALUES (@courseId, @name, @channel, @problemId, @studentId, @entry, nullif(@value, 'null'), @changedBy, @changedAt)`,
  ).run({ ...everywhere, ...change, courseId, value: JSON.stringify(change.value) });
}

/** Those in force, oldest first. */
export function selectSettings(store: Store): Setting[] {
  const settings = store.db
    .prepare<[number], Row>(
      `${SELECT} WHERE value IS NOT NULL AND settings.id IN (
         SELECT max(id) FROM settings WHERE course_id = ? GROUP BY name, channel, problem_id, student_id, entry)
       ORDER BY settings.id`,
    )
    .all(store.courseId)
    .map(parsed) as Setting[];
  if (settings.every(({ channel }) => channel === null)) return settings;
  const names = selectChannelNames(store);
  return settings.map((setting) => {
    const channelIds =
      setting.channel === null || names.has(setting.channel) ? [] : channelsCalled(names, setting.channel);
    return channelIds.length > 0 ? { ...setting, channelIds } : setting;
  });
}

/** The log of changes, newest first. */
export function selectChanges({ db, courseId }: Store, limit: number, beforeId = Number.MAX_SAFE_INTEGER): Change[] {
  return db
    .prepare<[number, number, number], Row>(
      `${SELECT} WHERE settings.course_id = ? AND settings.id < ? ORDER BY settings.id DESC LIMIT ?`,
    )
    .all(courseId, beforeId, limit)
    .map(parsed);
}

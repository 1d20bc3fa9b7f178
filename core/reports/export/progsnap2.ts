/** What students sent and were shown in chat, as a ProgSnap2 data set. */
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { toolchainOf } from '../../../sandboxes/index.js';
import {
  identityHasher,
  type LogFilter,
  type Store,
  type SubmissionRecord,
  selectAccounts,
  selectListings,
  selectSubmissionsOf,
  selectTold,
} from '../../store/index.js';
import { SAFE_CSV } from './csv.js';
import { EVENT_COLUMNS, type Event, eventsOf } from './events.js';

const METADATA = [
  ['Property', 'Value'],
  ['Version', '1.0'],
  ['IsEventOrderingConsistent', 'true'],
  ['EventOrderScope', 'Restricted'],
  ['EventOrderScopeColumns', 'SubjectID'],
  // Not Table, whose cells would have to be altered to keep a spreadsheet from running them.
  ['CodeStateRepresentation', 'Directory'],
  ['X-Trainable', 'false'],
];

const README = `# Submissions and hints from Rung

Students sent these programs to Rung, a tutor bot, through chat. Discord's and Slack's terms restrict training models on
message content, so every row has \`X-Source\` = \`chat\`, and the metadata has \`X-Trainable\` = \`false\`.

- \`SubjectID\` is a pseudonym. Programs are exactly as run, so a comment, or a hint that quotes one, may hold a name.
- A \`Submit\` has the share of tests passed as its \`Score\`, or none if it was never graded.
- Its children are a \`Run.Test\` for each test, or one \`Compile\` if it did not compile. \`TestFailed\` also stands for a
  crash or a timeout.
- An \`Intervention\` is a hint as delivered. \`InterventionType\` is its rung: tests, location, operation or code.
  \`X-HintKind\` is \`new\`, or \`again\` for a rung seen before. \`X-Helpful\` is the student's rating, if any.
  The type and the kind are \`refusal\` for a reply that showed no rung, as to a program in the wrong language.
- A cell that a spreadsheet would take for a formula has an apostrophe in front.
`;

export type SubmissionFilter = Omit<LogFilter, 'level' | 'masks'>;

export interface Exported {
  students: number;
  submissions: number;
  hints: number;
}

function matches({ problemId, channel, submittedAt }: SubmissionRecord, filter: SubmissionFilter): boolean {
  const { from = Number.NEGATIVE_INFINITY, until = Number.POSITIVE_INFINITY } = filter;
  const inPlace = (filter.problemId ?? problemId) === problemId && (filter.channel ?? channel) === channel;
  return inPlace && from <= submittedAt && submittedAt < until;
}

/** Writes the student's programs, and returns their events in order of time. */
function exportStudent(
  store: Store,
  studentId: number,
  filter: SubmissionFilter,
  folder: string,
  files: Map<number, string>,
) {
  const attempts = new Map<number, number>();
  const events = selectSubmissionsOf(store, studentId).flatMap((submission): Event[] => {
    const { id, problemId } = submission;
    const attempt = (attempts.get(problemId) ?? 0) + 1;
    attempts.set(problemId, attempt);
    if (!matches(submission, filter)) return [];

    const unnamed = files.get(problemId) as string;
    for (const { name, text } of submission.files) {
      const path = join(folder, 'CodeStates', String(id), name || unnamed);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    }
    const file = submission.files[0].name || unnamed;
    const hints = selectTold(store, id).filter(({ kind }) => kind !== 'mask');
    return eventsOf(submission, hints, file).map((event) => ({ ...event, Attempt: attempt }));
  });
  return events.sort((a, b) => a.at - b.at);
}

/** Into an empty folder, one student at a time. */
export function writeProgSnap2(store: Store, filter: SubmissionFilter, folder: string): Exported {
  const table = join(folder, 'MainTable.csv');
  mkdirSync(join(folder, 'CodeStates'));
  writeFileSync(join(folder, 'README.md'), README);
  writeFileSync(join(folder, 'DatasetMetadata.csv'), stringify(METADATA, SAFE_CSV));
  writeFileSync(table, stringify([EVENT_COLUMNS], SAFE_CSV));

  const hashOf = identityHasher(store);
  const files = new Map(
    selectListings(store).map((each) => [each.problemId, `submission.${toolchainOf(each.language).extension}`]),
  );
  const studentIds =
    filter.studentId === undefined ? selectAccounts(store).map(({ studentId }) => studentId) : [filter.studentId];
  const exported = { students: 0, submissions: 0, hints: 0 };
  for (const studentId of new Set(studentIds)) {
    // Of the row and not the account, so that it matches no reference on a receipt.
    const about = {
      SubjectID: `chat-${hashOf(`chat row ${studentId}`)}`,
      ToolInstances: 'Rung',
      CourseID: store.course,
    };
    const events = exportStudent(store, studentId, filter, folder, files);
    const rows = events.map(({ at, ...event }, index) => {
      return {
        ...event,
        ...about,
        Order: index + 1,
        ServerTimestamp: new Date(at).toISOString().replace('Z', '+00:00'),
      };
    });
    appendFileSync(table, stringify(rows, { ...SAFE_CSV, columns: EVENT_COLUMNS }));
    exported.students += Math.min(events.length, 1);
    exported.submissions += events.filter(({ EventType }) => EventType === 'Submit').length;
    exported.hints += events.filter(({ InterventionType: type }) => type && type !== 'refusal').length;
  }
  return exported;
}

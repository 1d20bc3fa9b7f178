/** One student's submissions and hints as rows of ProgSnap2's main table. */
import { countPassed } from '../../problem/index.js';
import type { SubmissionRecord, Told } from '../../store/index.js';

export const EVENT_COLUMNS = [
  ...['EventType', 'EventID', 'SubjectID', 'ToolInstances', 'CodeStateID', 'Order', 'ServerTimestamp', 'CourseID'],
  ...['ProblemID', 'Attempt', 'ParentEventID', 'CodeStateSection', 'CompileResult'],
  ...['ExecutionID', 'TestID', 'ExecutionResult', 'Score'],
  ...['EventInitiator', 'InterventionCategory', 'InterventionType', 'InterventionMessage'],
  ...['X-Source', 'X-Channel', 'X-HintKind', 'X-Helpful'],
];

/** `at` becomes the columns Order and ServerTimestamp. */
export type Event = { at: number } & Record<string, string | number | null>;

function gradeEvents({ id, problem, mask, submittedAt: at }: SubmissionRecord, file: string): Event[] {
  if (mask === null) {
    return [{ at, EventType: 'Compile', EventID: `s${id}-c`, CompileResult: 'Error', CodeStateSection: file }];
  }
  return [...mask].map((mark, test) => ({
    at,
    EventType: 'Run.Test',
    EventID: `s${id}-t${test + 1}`,
    ExecutionID: id,
    TestID: `${problem}/${test + 1}`,
    ExecutionResult: mark === '1' ? 'Success' : 'TestFailed',
    Score: Number(mark),
  }));
}

function hintEvent({ id, deliveredAt, level, text, channel, kind, helpful }: Told): Event {
  return {
    at: deliveredAt,
    EventType: 'Intervention',
    EventID: `h${id}`,
    EventInitiator: 'UserDirectAction',
    InterventionCategory: level === null || level === 'tests' ? 'Feedback' : 'Hint',
    InterventionType: level ?? kind,
    InterventionMessage: text,
    'X-Channel': channel,
    'X-HintKind': kind,
    'X-Helpful': helpful === null ? null : String(helpful),
  };
}

export function eventsOf(submission: SubmissionRecord, hints: readonly Told[], file: string): Event[] {
  const { id, problem, submittedAt, channel, graded, mask } = submission;
  const score = mask ? countPassed(mask) / mask.length : 0;
  const submit: Event = {
    at: submittedAt,
    EventType: 'Submit',
    EventID: `s${id}`,
    ExecutionID: mask === null ? null : id,
    Score: graded ? score : null,
    EventInitiator: 'UserDirectAction',
    'X-Channel': channel,
  };
  const children = [...(graded ? gradeEvents(submission, file) : []), ...hints.map(hintEvent)];
  return [submit, ...children.map((event) => ({ ...event, ParentEventID: `s${id}` }))].map((event) => ({
    ...event,
    ProblemID: problem,
    CodeStateID: id,
    // What keeps these programs out of history, and so out of training, if the data set is imported again.
    'X-Source': 'chat',
  }));
}

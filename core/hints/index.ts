/** What a student reads at each rung, and the rules that cap it. */

export { type Answerer, openAnswerer } from './answers.js';
export { askingForFix } from './ask-for-fix.js';
export { wayToBegin } from './begin.js';
export {
  blanksFor,
  causeIds,
  readWording,
  standardWording,
  WORDING_FIELDS,
  type Wording,
  type WordingField,
  type Wordings,
} from './causes/wording.js';
export { clipped } from './clip.js';
export { ERASE_NOW, readCommand, STUDENT_COMMANDS, type StudentCommand } from './commands.js';
export { describeEnding, describeEvent } from './events.js';
export {
  type Answer,
  type Asker,
  type Button,
  CALL_ACTIONS,
  type CallAction,
  type Delivery,
  isPicture,
  type Message,
  maxBytesOf,
  type Request,
  STUDENT_ACTIONS,
  type StudentAction,
  type Upload,
  UploadError,
} from './exchange.js';
export { testNames } from './failure.js';
export { whatItWas } from './gone.js';
export { NOT_UNDERSTOOD } from './grouping/not-understood.js';
export { emptyRungs, rung, rungsAtOnce, topOf, wasCutShort } from './ladder.js';
export {
  describeMistake,
  isNamedMistake,
  isSameMistake,
  isVagueMistake,
  mistakeOf,
} from './mistakes.js';
export { noteMatcher, onePerRung, type Showing } from './notes/choose.js';
export {
  describeTarget,
  MAX_NOTE_CHARS,
  type Note,
  type NoteTarget,
  placeOfTest,
  readLink,
  readMistake,
  readNote,
  readNoteLevel,
  readNoteText,
  testId,
} from './notes/note.js';
export { type Annotated, noteReply } from './notes/show.js';
export {
  isHinted,
  type Ladder,
  ladderOf,
  OUTCOMES,
  type Outcome,
  outcomeOf,
  type Replay,
  replayOf,
} from './preview.js';
export { FAILURE_WORDS, marks, testsRung } from './results.js';
export { CAP_MEANINGS, DM } from './rules/cap.js';
export { bareChannel, channelsCalled, isSameChannel } from './rules/channel.js';
export { occurrencesAround, readTimeOfDay } from './rules/daily.js';
export { readPastPeriod } from './rules/past.js';
export { readPeriod } from './rules/period.js';
export { coversChannel, type Rule, type Ruling, ruling, zoneOf } from './rules/ruling.js';
export {
  type Change,
  named,
  type Period,
  type Scope,
  type Setting,
  type SettingName,
  type Values,
} from './rules/setting.js';
export { DAY_MS, HOUR_MS, readComingTime, showClock, showPeriod, showTime } from './rules/time.js';
export { readZone } from './rules/zone.js';
export { readStaffText } from './staff-text.js';
export { showWhatHappened } from './values.js';
export { type DiagnosedFile, diagnosedFile, inFile } from './which-file.js';
export { type Explainer, openExplainer } from './why.js';

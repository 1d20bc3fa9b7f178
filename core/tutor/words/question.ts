/** Reads what a student wrote beside their code, or in place of it. */
import { type PastedError, readError, reportedLines } from './pasted-error.js';
import { type HintTopic, isHintTopic, readTopic, type Topic } from './topic.js';

export interface Question {
  /** Their words and the error's message, as the log keeps them. */
  text: string;
  /** Nothing if the words were not understood. */
  topic: Topic | undefined;
  error?: PastedError | undefined;
}

export type HintQuestion = Question & { topic: HintTopic };

/** The question, if it is one that the ladder answers. */
export function forLadder(question: Question | undefined): HintQuestion | undefined {
  return question && isHintTopic(question.topic) ? { ...question, topic: question.topic } : undefined;
}

/** A long paragraph. */
const MAX_CHARS = 500;

/** An error's report says more than the words around it, unless they ask for one of these. */
const BEFORE_ERROR: readonly (Topic | undefined)[] = ['ta', 'trace', 'answer'];

/** `beside` is all that is not the program, with any output and errors. Nothing if there is neither a word nor an error. */
export function readQuestion(words: string, beside = words): Question | undefined {
  const said = words.trim();
  const asked = readTopic(said);
  const isGone = asked === 'check' && !reportedLines(beside).size;
  const error = isGone ? undefined : readError(beside);
  if (!error && said === '') return undefined;
  const topic = error && !BEFORE_ERROR.includes(asked) ? (error.stage === 'run' ? 'crash' : 'compile') : asked;
  const text = error && !said.includes(error.message) ? `${said}\n${error.message}`.trim() : said;
  return { text: text.slice(0, MAX_CHARS).replace(/\p{Cs}$/u, ''), topic, error };
}

/** A statement's punctuation, a call, a string, a comment, an operator or an indent. */
const MARK_OF_CODE = /[=;{}[\]#"]|\w\(|(^|\s)'.*'|\/[/*]| [+*/%] |:\s*$|^\s/;

/** The lines of `code` that are no part of an error's report in `whole`. */
function unreported(code: string, whole: string): string[] {
  const reported = readError(whole) ? reportedLines(whole) : new Set();
  return code.split('\n').filter((line) => line.trim() !== '' && !reported.has(line.trim()));
}

/** Whether what was taken for a program, out of the text `whole`, is only an error's report and words about it. */
export function isErrorReport(code: string, whole = code): boolean {
  return readError(whole) !== undefined && !unreported(code, whole).some((line) => MARK_OF_CODE.test(line));
}

/** Whether it is only that, or only a question. */
export function isNoProgram(code: string, whole = code): boolean {
  const isWords = (line: string) => !MARK_OF_CODE.test(line) && /\S \S+ \S|\?$/.test(line);
  return isErrorReport(code, whole) || (unreported(code, whole).every(isWords) && readTopic(code) !== undefined);
}

/** A text without any error's report in it. */
export function wordsIn(text: string): string {
  const reported = reportedLines(text);
  const isWords = (line: string) => !reported.has(line.trim()) || /^(what|why|how|i|it|my|help)\b/i.test(line);
  return text.split('\n').filter(isWords).join('\n');
}

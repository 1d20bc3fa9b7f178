/** A table of submissions, as CSV or as JSON Lines. */
import { HistoryRow, parseRows } from '../rows.js';
import type { Context, Format, Submission } from './format.js';
import { numbersIn, timesOf } from './order.js';
import { identifier, studentId } from './programs.js';
import { FROM_CHAT, isFromChat } from './progsnap.js';
import { readTable } from './table.js';
import type { Tree } from './tree.js';

// biome-ignore format: one column a line
const COLUMNS = {
  code: ['code', 'source code', 'program', 'answer', 'response', 'solution', 'source', 'submission'],
  problem: ['problem', 'problem id', 'problem name', 'question', 'question name', 'question id', 'exercise', 'task', 'assignment'],
  student: ['student id', 'sid', 'id number', 'student number', 'student', 'subject id', 'user id', 'username', 'user', 'login', 'author'],
  email: ['email', 'email address', 'student email'],
  name: ['student name', 'full name', 'name'],
  first: ['first name', 'given name'],
  last: ['last name', 'surname', 'family name'],
  order: ['order', 'attempt', 'attempt number'],
  time: ['time', 'timestamp', 'submitted at', 'submitted', 'submission time', 'created at', 'datetime', 'date'],
  origin: ['x-source'],
};

const isCsv = (file: string): boolean => /\.[ct]sv$/i.test(file);
const isJsonLines = (file: string): boolean => /\.jsonl$/i.test(file);

function readCsv(tree: Tree, file: string, context: Context): Submission[] {
  const { headings, ignored, rows } = readTable(tree, file, COLUMNS, 'code');
  context.read(tree.label(file), `the columns ${Object.values(headings).join(', ')}`);
  if (ignored.length > 0) context.skip(`${tree.label(file)}, ${ignored.join(', ')}`, 'not a column that Rung reads');

  const kept = rows.filter(({ place, cells }) => {
    if (isFromChat(cells.origin)) context.skip(place, FROM_CHAT);
    else if (!cells.code?.trim()) context.skip(place, 'no code');
    else return true;
    return false;
  });
  const submissions = kept.map(({ place, cells }) => ({
    place,
    problem: identifier(cells.problem),
    code: cells.code ?? '',
    student: studentId(cells.student, place),
    email: identifier(cells.email),
    name: identifier(cells.name) ?? identifier(`${cells.first ?? ''} ${cells.last ?? ''}`),
  }));
  const column = (name: 'order' | 'time') =>
    submissions.map(({ place, problem, student, email, name: known }, index) => ({
      place,
      text: kept[index]?.cells[name] ?? '',
      group: JSON.stringify([problem, student ?? email ?? known]),
    }));
  const numbers = numbersIn(column('order'));
  const orders = numbers.some((number) => number !== null) ? numbers : timesOf(column('time'));
  return submissions.map((submission, index) => ({ ...submission, order: orders[index] ?? null }));
}

function readJsonLines(tree: Tree, file: string, context: Context): Submission[] {
  const place = tree.label(file);
  context.read(place, 'rows of history');
  return parseRows(tree.read(file), place, HistoryRow, context.faults).map((row) => ({ ...row, place }));
}

export const table: Format = {
  id: 'table',
  name: 'a table of submissions',
  recognises: ({ files }) => files.some((file) => isCsv(file) || isJsonLines(file)),
  submissions: (tree, context) =>
    tree.files.flatMap((file) => {
      if (isCsv(file)) return readCsv(tree, file, context);
      if (isJsonLines(file)) return readJsonLines(tree, file, context);
      context.skip(tree.label(file), 'not a CSV or JSON Lines file');
      return [];
    }),
};

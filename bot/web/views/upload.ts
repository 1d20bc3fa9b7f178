/** The form that uploads a file, with the choices of `rung import`. */
import { html } from 'hono/html';
import type { FormatId } from '../../../core/common/index.js';
import type { Question, UploadContent } from '../../../core/course/index.js';
import { LANGUAGE_NAMES } from '../../../core/tutor/index.js';
import { ANSWER, HISTORY_CHOICES } from '../draft-forms.js';
import { MAX_UPLOAD_BYTES, TOO_LARGE } from '../multipart.js';
import { field, input, type Option, select, type Typed } from './form.js';
import type { Html } from './text.js';

const FORMAT_NAMES: Record<FormatId, string> = {
  tests: 'Folders of tests',
  kattis: 'Kattis packages',
  coderunner: 'CodeRunner XML',
  exercism: 'Exercism',
  assignments: 'Assignments with unit tests',
  progsnap2: 'ProgSnap2',
  gradescope: 'A Gradescope export',
  table: 'A table of submissions',
  submissions: 'A folder of submissions',
};

const ANSWERS = {
  edited: 'It is the same problem. Keep its log, history and rules.',
  replace: 'It is another. Close the stored one, and keep its log and history apart.',
  exclude: 'Leave it out.',
};

function fileField(label: string, name: string, typed: Typed, required = false): Html {
  const limit = html`data-max-bytes="${MAX_UPLOAD_BYTES}" data-too-large="${TOO_LARGE.replaceAll('`', '')}"`;
  return field(
    label,
    name,
    typed,
    (attributes) => html`<input type="file" ${attributes} ${limit} ${required && 'required'}>`,
  );
}

function answerField(id: string, legend: Html, typed: Typed): Html {
  const choices = Object.entries(ANSWERS).map(
    ([answer, label]) => html`<label class="tick"><input type="radio" name="${ANSWER + id}" value="${answer}" required
      ${typed[ANSWER + id] === answer && 'checked'}> ${label}</label>`,
  );
  return html`<fieldset class="question"><legend>${legend}</legend>${choices}</fieldset>`;
}

/** Those that are open, and those that have been answered, so that an answer can be changed. */
function questionFields(questions: readonly Question[], typed: Typed): Html[] {
  const answered = Object.keys(typed)
    .flatMap((name) => (name.startsWith(ANSWER) ? name.slice(ANSWER.length) : []))
    .filter((id) => !questions.some((question) => question.id === id));
  return [
    ...questions.map(({ id, incoming, stored }) =>
      answerField(
        id,
        html`<code>${id}</code>: ${incoming} looks like another problem than the stored ${stored}.`,
        typed,
      ),
    ),
    ...answered.map((id) => answerField(id, html`<code>${id}</code> has the id of a stored problem.`, typed)),
  ];
}

/** The importer's messages name its flags, so each label has its flag. */
function choiceFields(typed: Typed): Html {
  const histories = Object.entries(HISTORY_CHOICES).map(([name, { label }]): Option => [name, label]);
  return html`<div class="choices">
    ${select('Language, where there are several (--language)', 'language', [['', 'As the files say'], ...Object.entries(LANGUAGE_NAMES)], typed)}
    ${select('Format (--format)', 'format', [['', 'As it looks'], ...Object.entries(FORMAT_NAMES)], typed)}
    ${input('Only these problems, or the one that it is for (--problem)', 'problems', typed, { example: 'lab1, lab2' })}
    ${input('Leave these out (--exclude)', 'exclude', typed)}
    ${input("The files' names for your problems (--map)", 'map', typed, { example: '13=double, 14=mean' })}
    ${select('Past attempts (--no-history, --replace-history)', 'history', histories, typed)}
  </div>`;
}

interface Form {
  action: string;
  typed: Typed;
  /** What a draft holds already. */
  held?: UploadContent;
  questions?: readonly Question[];
  showsChoices: boolean;
}

/** The files come last, so that the choices have arrived even if a file does not. */
export function uploadForm({ action, typed, held, questions = [], showsChoices }: Form): Html {
  const solution = held?.reference
    ? `A solution in place of ${held.reference.name}`
    : 'A solution, for a problem with none';
  return html`<form class="upload" method="post" action="${action}" enctype="multipart/form-data">
    ${questionFields(questions, typed)}
    <details ${showsChoices && 'open'}>
      <summary>Choices</summary>
      ${choiceFields(typed)}
      <div class="choices">
        ${fileField(`${solution} (--reference)`, 'reference', typed)}
        ${held?.reference && html`<label class="tick"><input type="checkbox" name="unreferenced" value="yes"> Go without ${held.reference.name}</label>`}
      </div>
    </details>
    ${fileField(held ? `Another file in place of ${held.file.name}` : 'The file', 'file', typed, !held)}
    <div class="actions">
      <button class="${!held || questions.length > 0 ? 'primary' : ''}" data-working="Sending…">${held ? 'Check again' : 'Upload and check'}</button>
    </div>
  </form>`;
}

/** The form in which a problem is written or edited. Each button sends all of it, so it needs no script. */
import { html } from 'hono/html';
import {
  type Edit,
  type FileEdit,
  type FileRole,
  type TestEdit,
  type TestKind,
  testKey,
  versionOf,
} from '../../../core/course/index.js';
import { describeInput, type Problem, type Test } from '../../../core/problem/index.js';
import { preformatted } from './code.js';
import { hidden, input, select, type Typed, textBox } from './form.js';
import { card } from './layout.js';
import { type Html, plural, sentence } from './text.js';

const TEST_WORDS: Record<Exclude<TestKind, 'unit'>, { input: string; expected: string; hint: string }> = {
  stdin: { input: 'Input', expected: 'Expected output', hint: 'The program reads the input, and prints the output.' },
  call: {
    input: 'Call',
    expected: 'Expected value',
    hint: 'Write both as the language does: `initials("a b")` and `"A.B."`. For an exception, write `raises ValueError`.',
  },
  snippet: { input: 'Test code', expected: 'Expected output', hint: 'The code runs after the program.' },
};

const ROLE_NAMES: Record<FileRole, string> = {
  starter: 'Starter: students write it',
  support: 'Support: given to programs',
  solution: 'Part of the reference',
  tests: 'Unit tests, or their aid',
};

/** Of what a test has besides its two fields. */
const SHOWN_CHARS = 1000;

export interface Editing {
  /** Of the publishing pages. */
  path: string;
  edit: Edit;
  stored: Problem | undefined;
  draftId?: string | undefined;
  /** The kind of row that has just been added, and takes the focus. */
  added?: string | undefined;
  /** Holds a field's fault, from `withFault`. */
  faulted?: Typed;
}

function tick(label: string, name: string, checked: boolean): Html {
  return html`<label class="tick"><input type="checkbox" name="${name}" value="yes" ${checked && 'checked'}> ${label}</label>`;
}

function textArea(label: string, name: string, text: string | undefined, least: number, more?: Html | false): Html {
  if (text === undefined) return html`<p class="muted">${label}: it cannot be edited here, and stays as it is.</p>`;
  const rows = Math.min(Math.max(text.split('\n').length, least), 24);
  const attributes = html`name="${name}" rows="${rows}" spellcheck="false" autocapitalize="off" ${more}`;
  return html`<label><span>${label}</span>${textBox(attributes, text)}</label>`;
}

/** Its set-up, arguments, files and the like. */
function restOf({ input: given, shownAfter }: Test): Html | false {
  const rest = describeInput({ ...given, text: '' }).trim();
  const isMore = given.written || given.status;
  return html`${rest && html`<small class="muted">It also has this, which stays:</small>${preformatted(rest.slice(0, SHOWN_CHARS))}`}
    ${isMore && html`<p class="muted">It also checks files or the exit status, as before.</p>`}
    ${shownAfter && html`<p class="muted">Unless you make it public, it is shown once earlier tests pass.</p>`}`;
}

function testsCard({ path, edit, stored, added }: Editing, kind: keyof typeof TEST_WORDS): Html {
  const words = TEST_WORDS[kind];
  const byKey = new Map(stored?.tests.map((test) => [testKey(test), test]));
  const row = (each: TestEdit, at: number) => {
    const [name, test] = [`test.${at}`, byKey.get(each.key)];
    const focus = added === 'test' && at === edit.tests.length - 1 && html`autofocus`;
    const expected = test?.input.kind === 'call' && test.input.prints ? 'Expected output' : words.expected;
    return html`<fieldset>
      <legend>${test ? `Test ${test.name}` : 'New test'}</legend>${hidden(`${name}.key`, each.key)}
      <div class="pair">
        ${textArea(words.input, `${name}.input`, each.input, kind === 'call' ? 1 : 2, focus)}
        ${textArea(expected, `${name}.expected`, each.expected, kind === 'call' ? 1 : 2)}
      </div>
      ${test && restOf(test)}
      <div class="actions">${tick('Public', `${name}.public`, each.public)} ${tick('Remove', `${name}.removed`, each.removed)}</div>
    </fieldset>`;
  };
  const listed = new Set(edit.tests.map(({ key }) => key));
  const unlisted = [...byKey.keys()].filter((key) => !listed.has(key)).length;
  return card(
    'Tests',
    sentence(
      `${words.hint} Of a test that is not public, students see only whether it passed. An empty one is left out.`,
    ),
    html`${edit.tests.map(row)}
      ${unlisted > 0 && html`<p class="muted">It also has ${plural(unlisted, 'test')} not listed here, which will stay.</p>`}
      <p><button formaction="${path}/edit?add=test" formnovalidate>Add a test</button></p>`,
  );
}

function filesCard({ path, edit, added }: Editing): Html {
  const isUnit = edit.kind === 'unit';
  const roles = Object.entries(ROLE_NAMES).filter(([role]) => isUnit || role !== 'tests');
  const row = ({ key, role, name: file, text, removed }: FileEdit, at: number) => {
    const name = `file.${at}`;
    const focus = added === 'file' && at === edit.files.length - 1 && 'autofocus';
    return html`<fieldset>
      <legend>${key ? ROLE_NAMES[role] : 'New file'}</legend>${hidden(`${name}.key`, key)}
      <div class="fields">
        <label><span>Name</span><input name="${name}.name" value="${file}" autocomplete="off" autocapitalize="off" ${focus}></label>
        ${key ? hidden(`${name}.role`, role) : select('It is', `${name}.role`, roles, { [`${name}.role`]: role })}
      </div>
      ${textArea('Text', `${name}.text`, text, 4)} ${tick('Remove', `${name}.removed`, removed)}
    </fieldset>`;
  };
  const hint = isUnit
    ? 'The unit tests, and any starter or support files.'
    : 'Starter and support files. Most problems need none.';
  return card(
    'Files',
    hint,
    html`${edit.files.map(row)}
      ${isUnit && textArea('Hidden tests, one to a line: a test by its name, or a whole file. All others are public.', 'hiddenTests', edit.hiddenTests, 2)}
      <div class="fields spaced">
        ${(isUnit || edit.mainFile || edit.files.length > 0) && input("Main file: the name of the student's own, which the reference stands for", 'mainFile', { mainFile: edit.mainFile }, { example: 'lab.py' })}
      </div>
      <p><button formaction="${path}/edit?add=file" formnovalidate>Add a file</button></p>`,
  );
}

export function changedNote({ edit, stored }: Pick<Editing, 'edit' | 'stored'>): Html | false {
  const isChanged = edit.version !== '' && stored !== undefined && versionOf(stored) !== edit.version;
  return (
    isChanged &&
    html`<p class="note bad">This problem has changed since you opened the editor. Your texts would take the place of
      the newer ones, so read what would change before you publish.</p>`
  );
}

export function editorForm(editing: Editing): Html {
  const { path, edit, draftId = '', faulted } = editing;
  const { version, id, language, kind, title, timeLimit } = edit;
  const check = html`<div class="actions"><button class="primary" data-working="Sending…">Check</button>
    <small class="muted">Nothing changes until you publish.</small></div>`;
  // Enter presses a form's first button.
  return html`<form class="editor" method="post" action="${path}/edit">
    ${Object.entries({ draft: draftId, version, language, kind, ...(version && { id }) }).map(([name, value]) => hidden(name, value))}
    ${check}
    <section class="card">
      <div class="fields">
        ${!version && input('Id, which students type', 'id', { ...faulted, id }, { example: 'lab3-sum', required: true })}
        ${input('Title', 'title', { ...faulted, title }, { required: true })}
        ${input('CPU ms for a test', 'timeLimit', { ...faulted, timeLimit }, { example: 'Measure it' })}
      </div>
      <div class="pair spaced">
        ${textArea('Statement, in Markdown', 'statement', edit.statement, 10, html`class="wrapped"`)}
        ${textArea('Reference solution', 'reference', edit.reference, 10)}
      </div>
    </section>
    ${kind !== 'unit' && testsCard(editing, kind)} ${filesCard(editing)} ${check}
  </form>`;
}

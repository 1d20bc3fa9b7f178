import { html } from 'hono/html';
import type { Listing } from '../../../core/problem/index.js';
import type { Visit } from '../site.js';
import { type Html, sentence } from './text.js';

/** A symbol, so that no field's name is the same and it never reaches a query or a command. */
const FAULT = Symbol('fault');

/** A form's fields as typed. One that was left empty is absent. */
export type Typed = Partial<Record<string, string>>;

type Faulted = Typed & { [FAULT]?: { field: string; message: string } };

export type Option = readonly [value: string, label: string];

export function typedIn(fields: Record<string, unknown>): Typed {
  const filled = Object.entries(fields).flatMap(([name, value]) =>
    typeof value === 'string' && value.trim() ? [[name, value.trim()]] : [],
  );
  return Object.fromEntries(filled);
}

export const queryOf = (c: Visit): Typed => typedIn(c.req.query());

/** A form that is drawn from the result shows the message under that field, and opens with the focus there. */
export function withFault(typed: Typed, field: string | undefined, message: string | undefined): Faulted {
  return field === undefined || message === undefined ? typed : { ...typed, [FAULT]: { field, message } };
}

/** Any control with its label, and its fault if it has one. `control` puts the attributes, its name among them, in its tag. */
export function field(label: string, name: string, typed: Faulted, control: (attributes: Html) => Html): Html {
  const fault = typed[FAULT]?.field === name ? typed[FAULT] : undefined;
  const attributes = html`name="${name}"${fault && html` aria-invalid="true" aria-describedby="fault" autofocus`}`;
  const labelled = html`<label><span>${label}</span>${control(attributes)}</label>`;
  if (!fault) return labelled;
  return html`<div class="faulty">${labelled}<p id="fault" role="alert">${sentence(fault.message)}</p></div>`;
}

export function select(label: string, name: string, options: readonly Option[], typed: Typed): Html {
  const choices = options.map(
    ([value, text]) => html`<option value="${value}" ${value === typed[name] && 'selected'}>${text}</option>`,
  );
  return field(label, name, typed, (attributes) => html`<select ${attributes}>${choices}</select>`);
}

interface InputOptions {
  type?: 'text' | 'date';
  example?: string;
  required?: boolean;
  /** The id of a list of suggestions. */
  list?: string;
  /** What the script suggests while they type. */
  suggests?: 'students';
}

export function input(label: string, name: string, typed: Typed, options: InputOptions = {}): Html {
  const { type = 'text', example, required, list, suggests } = options;
  return field(
    label,
    name,
    typed,
    (attributes) => html`<input type="${type}" ${attributes} value="${typed[name]}"
    placeholder="${example}" autocomplete="off" ${required && 'required'} ${list && html`list="${list}"`}
    ${suggests && html`data-suggests="${suggests}"`}>`,
  );
}

export const hidden = (name: string, value: string | number | undefined): Html =>
  html`<input type="hidden" name="${name}" value="${value}">`;

/** A browser drops the first line break of a <textarea>, so one is added for it to drop. */
export const textBox = (attributes: Html, text: string | undefined): Html =>
  html`<textarea ${attributes}>\n${text}</textarea>`;

export const plainOptions = (values: readonly string[]): Option[] => values.map((value) => [value, value]);

export function problemSelect(listings: readonly Listing[], typed: Typed, none = 'All problems'): Html {
  return select('Problem', 'problem', [['', none], ...plainOptions(listings.map(({ id }) => id))], typed);
}

/** For a fault that is no one field's. It takes the focus, so that it is in view however far down the page it is. */
export function faultNote(message: string | undefined): Html {
  return message === undefined
    ? html``
    : html`<p class="note bad" tabindex="-1" autofocus role="alert">${sentence(message)}</p>`;
}

import { html } from 'hono/html';
import type { Listing } from '../../../core/problem/index.js';
import type { Visit } from '../site.js';
import { type Html, sentence } from './text.js';

/** A form's fields as typed. One that was left empty is absent. */
export type Typed = Partial<Record<string, string>>;

export type Option = readonly [value: string, label: string];

export function typedIn(fields: Record<string, unknown>): Typed {
  const filled = Object.entries(fields).flatMap(([name, value]) =>
    typeof value === 'string' && value.trim() ? [[name, value.trim()]] : [],
  );
  return Object.fromEntries(filled);
}

export const queryOf = (c: Visit): Typed => typedIn(c.req.query());

export function select(label: string, name: string, options: readonly Option[], typed: Typed): Html {
  return html`<label><span>${label}</span><select name="${name}">${options.map(
    ([value, text]) => html`<option value="${value}" ${value === typed[name] && 'selected'}>${text}</option>`,
  )}</select></label>`;
}

interface InputOptions {
  type?: 'text' | 'date';
  example?: string;
  required?: boolean;
  /** The id of a list of suggestions. */
  list?: string;
}

export function input(label: string, name: string, typed: Typed, options: InputOptions = {}): Html {
  const { type = 'text', example, required, list } = options;
  return html`<label><span>${label}</span><input type="${type}" name="${name}" value="${typed[name]}"
    placeholder="${example}" autocomplete="off" ${required && 'required'} ${list && html`list="${list}"`}></label>`;
}

export const plainOptions = (values: readonly string[]): Option[] => values.map((value) => [value, value]);

export function problemSelect(listings: readonly Listing[], typed: Typed, none = 'All problems'): Html {
  return select('Problem', 'problem', [['', none], ...plainOptions(listings.map(({ id }) => id))], typed);
}

export function faultNote(message: string | undefined): Html {
  return message === undefined ? html`` : html`<p class="note bad" role="alert">${sentence(message)}</p>`;
}

/** The editor's one-line fields, which are checked as soon as the form is sent. */
import { InputError, inField } from '../../common/index.js';
import { findProblem, type Listing } from '../../problem/index.js';
import { MAX_CPU_MS, MIN_CPU_MS } from '../manifest.js';
import type { Edit } from './edit.js';

/** It is typed in chat, and becomes a folder's name. */
const NEW_ID = /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,59}$/u;

export function describeUsedId(id: string, { title }: Pick<Listing, 'title'>): string {
  return `Id: "${id}" already names the problem "${title}". Choose another.`;
}

/** By each field's name, its fault or false. */
export function fieldFaults({ id, title, timeLimit }: Edit, isNew: boolean) {
  const cpuMs = Number(timeLimit);
  return {
    id: isNew && !NEW_ID.test(id) && 'Id: give up to 60 letters, digits and dashes, such as lab3-sum.',
    title: !title && 'Title: give one.',
    timeLimit:
      timeLimit !== '' &&
      !(Number.isInteger(cpuMs) && cpuMs >= MIN_CPU_MS && cpuMs <= MAX_CPU_MS) &&
      `Time limit: give milliseconds, from ${MIN_CPU_MS} to ${MAX_CPU_MS}, or leave it empty.`,
  };
}

/** Throws an `InputError` that names the first field at fault. */
export function checkFields(edit: Edit, listings: readonly Listing[]): void {
  const isNew = !edit.version;
  const holder = isNew && findProblem(listings, edit.id);
  const faults = { ...fieldFaults(edit, isNew), ...(holder && { id: describeUsedId(edit.id, holder) }) };
  for (const [field, fault] of Object.entries(faults)) {
    inField(field, () => {
      if (fault) throw new InputError(fault);
    });
  }
}

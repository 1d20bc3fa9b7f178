/** Choosing a student. */
import { html } from 'hono/html';
import { InputError } from '../../../core/common/index.js';
import { type FoundStudent, LISTED_STUDENTS, type Store, searchStudents } from '../../../core/tutor/index.js';
import { input, type Typed } from './form.js';
import { type Html, number } from './text.js';

/** It suggests students while a name is typed. */
export function studentInput(label: string, name: string, typed: Typed, required = false): Html {
  return input(label, name, typed, { example: 'Name or id', required, suggests: 'students' });
}

/** Nobody matches what could be no name. The form's own fault says why. */
export function studentsMatching(store: Store, typed: string | undefined): FoundStudent[] {
  try {
    return typed === undefined ? [] : searchStudents(store, typed);
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** With the id, since two may have one name. */
export function nameAndId({ student, displayName }: FoundStudent): Html {
  return html`<bdi>${displayName ?? student}</bdi>${displayName !== null && html` <small class="muted">${student}</small>`}`;
}

/** `control` gives the link or button that chooses one. */
export function studentChoices(students: readonly FoundStudent[], control: (student: FoundStudent) => Html): Html {
  const rest = students.length - LISTED_STUDENTS;
  return html`<ul class="choices" aria-label="Students who match">
    ${students.slice(0, LISTED_STUDENTS).map((student) => html`<li>${control(student)}</li>`)}
    ${rest > 0 && html`<li class="muted">and ${number(rest)} more: type more of the name</li>`}
  </ul>`;
}

/** Suggestions for a field that takes a student, as `static/suggest.js` asks for them. */
import { Hono } from 'hono';
import { LISTED_STUDENTS, searchStudents } from '../../../core/tutor/index.js';
import type { Env } from '../site.js';
import { queryOf } from '../views/form.js';

export const studentPages = new Hono<Env>().get('/', (c) => {
  const { name } = queryOf(c);
  const found = name === undefined ? [] : searchStudents(c.var.store, name);
  return c.json({
    students: found.slice(0, LISTED_STUDENTS).map(({ student, displayName }) => ({ id: student, name: displayName })),
    more: Math.max(0, found.length - LISTED_STUDENTS),
  });
});

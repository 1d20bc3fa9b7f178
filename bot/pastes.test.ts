import { expect, it } from 'vitest';
import { MANGLINGS } from '../bench/manglings.js';
import { readBack } from '../bench/pastes.js';
import { readText } from '../core/common/text.js';
import { wrongPrograms } from '../core/course/examples.js';

const LANGUAGES = { c: 'c', cpp: 'cpp', java: 'java', py: 'python' };
const programs = wrongPrograms().map(({ problem, path }) => ({
  id: problem,
  language: LANGUAGES[path.split('.').at(-1)],
  code: readText(path).trimEnd(),
}));
const problems = [...new Map(programs.map((each) => [each.id, each])).values()].map(({ id, language }) => ({
  id,
  language,
  title: id,
  aliases: [],
  functions: [],
}));

it.each(MANGLINGS)("reads back the example course's programs: $name", (mangling) => {
  const readings = programs.flatMap((sent) => readBack(mangling, sent, problems) ?? []);
  expect(readings.length).toBeGreaterThan(0);
  expect(readings.filter(({ result }) => result === 'lost')).toEqual([]);
});

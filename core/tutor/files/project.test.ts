import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { writeFiles } from '../../testing/course.js';
import { filesAt, PROJECT_LIMITS, unpacked } from './project.js';

const zipped = (files: Record<string, string>) => ({
  name: 'lab.zip',
  bytes: zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)]))),
});
const many = (count: number, text: string) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`f${at}.py`, text]));

const PROJECT = {
  'lab/src/Shop.java': 'class Shop {}',
  'lab/target/Shop.java': 'x',
  'lab/Shop.class': 'x',
  'lab/.idea/a.py': 'x',
  'lab/venv/lib/a.py': 'x',
  'lab/catch.hpp': 'x'.repeat(70_000),
  '__MACOSX/lab/src/._Shop.java': 'x',
};

it("takes only a project's sources, from a zip file or a folder", async () => {
  for (const files of [await unpacked(zipped(PROJECT)), await filesAt(writeFiles(PROJECT))])
    expect(files.map(({ name, bytes }) => [name, String(bytes)])).toEqual([['lab/src/Shop.java', 'class Shop {}']]);
});

it.each([
  ['no source', { 'essay.pdf': 'x' }, 'no source file'],
  ['too many files', many(PROJECT_LIMITS.sources + 1, 'x'), 'over 300 source files'],
  ['too much code', many(10, 'x'.repeat(60_000)), 'over 512 KB'],
  ['too high a ratio', many(2, 'x'.repeat(60_000)), 'expands over 200 times'],
  ['a path that leads out', { '../a.py': 'x' }, 'cannot open'],
])('refuses a zip file with %s', async (_, files, message) => {
  await expect(unpacked(zipped(files))).rejects.toThrow(message);
});

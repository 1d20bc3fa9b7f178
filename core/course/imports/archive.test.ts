import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Zippable, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { InputError } from '../../common/input-error.js';
import { writeFiles } from '../../testing/course.js';
import { ARCHIVE_LIMITS, extractArchive, roomFor } from './archive.js';

const file = (text: string) => Buffer.from(text);
const link = (target: string): Zippable[string] => [file(target), { os: 3, attrs: 0o120777 << 16 }];

function extract(archive: Uint8Array, limits = ARCHIVE_LIMITS) {
  const folder = writeFiles({ 'a.zip': archive });
  return { folder, done: extractArchive(join(folder, 'a.zip'), join(folder, 'out'), roomFor(limits)) };
}

it('makes a copy of what a link inside the archive leads to', async () => {
  const { folder, done } = extract(zipSync({ 'a/1.in': file('4'), 'b/1.in': link('../a/1.in'), c: link('b/1.in') }));
  await done;
  expect(readFileSync(join(folder, 'out/c'), 'utf8')).toBe('4');
  expect(lstatSync(join(folder, 'out/b/1.in')).isFile()).toBe(true);
});

it.for<[string, Zippable]>([
  ['a parent', { '../escaped': file('x') }],
  ['a parent, as Windows writes it', { '..\\escaped': file('x') }],
  ['a link to a folder', { up: link('..'), 'up/escaped': file('x') }],
  ['a link to a file', { escaped: link('../a.zip') }],
  ['a loop of links', { a: link('b'), b: link('a') }],
])('refuses to leave its folder through %s', async ([, entries]) => {
  const { folder, done } = extract(zipSync(entries));
  await expect(done).rejects.toThrow(InputError);
  expect(existsSync(join(folder, 'escaped'))).toBe(false);
});

it('stops at its limits, counting links, and whatever size an entry declares', async () => {
  const limits = { bytes: 1000, entries: 2 };
  const zeros = (count: number) => new Uint8Array(count);
  await expect(extract(zipSync({ a: zeros(1001) }), limits).done).rejects.toThrow('expands to over');
  await expect(extract(zipSync({ a: zeros(600), b: link('a') }), limits).done).rejects.toThrow('expands to over');
  await expect(extract(zipSync({ a: zeros(1), b: zeros(1), c: zeros(1) }), limits).done).rejects.toThrow(
    'over 2 entries',
  );

  const lying = Buffer.from(zipSync({ a: zeros(100_000) }));
  lying.writeUInt32LE(10, lying.indexOf('PK\x01\x02') + 24);
  await expect(extract(lying, limits).done).rejects.toThrow('too many bytes');
});

it('names a file that is no archive', async () => {
  await expect(extract(file('not a zip file, though long enough')).done).rejects.toThrow('cannot be unpacked');
});

import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { fetchUploads } from './uploads.js';

it('holds several zip files together to the limit of one', async () => {
  const sources = Array.from({ length: 5 }, (_, at) => [`f${at}.py`, Buffer.alloc(60_000, 'x')]);
  const bytes = zipSync(Object.fromEntries(sources), { level: 0 });
  const [visit, zip] = [{ download: async () => bytes }, { name: 'lab.zip', size: bytes.length, url: '' }];
  expect(await fetchUploads(visit, zip)).toHaveLength(5);
  await expect(fetchUploads(visit, { ...zip, rest: [zip] })).rejects.toThrow('over 512 KB');
});

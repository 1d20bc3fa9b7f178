import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { baseUrlOf, WebEnvironment } from './config.js';

const COMPOSE = readFileSync(new URL('../../deploy/compose.yaml', import.meta.url), 'utf8');

test.each([
  [{}, '7864'],
  [{ RUNG_WEB_PORT: '9000' }, '9000'],
])('under Compose with %o, links name the published port, which leads to the pages', (dotEnv, port) => {
  const filled = COMPOSE.replace(/\$\{(\w+):-(\w+)\}/g, (_, name, otherwise) => dotEnv[name] ?? otherwise);
  const { environment, ports } = parse(filled, { schema: 'failsafe' }).services.rung;
  const address = WebEnvironment.parse({ ...dotEnv, ...environment });
  expect(baseUrlOf(address)).toBe(`http://localhost:${port}`);
  expect(ports).toEqual([`127.0.0.1:${port}:${address.port}`]);
});

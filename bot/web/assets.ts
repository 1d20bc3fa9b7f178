import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Hono } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { hashOf } from '../../core/common/index.js';

const { resolve } = createRequire(import.meta.url);

function load(name: string, path = resolve(`#root/bot/web/static/${name}`)) {
  const content = readFileSync(path, 'utf8');
  // The address changes with the content, so a browser may keep it for good.
  return { url: `/static/${hashOf(content).slice(0, 12)}/${name}`, type: getMimeType(name) as string, content };
}

export const ASSETS = {
  icon: load('icon.svg'),
  style: load('rung.css'),
  script: load('rung.js'),
  replay: load('replay.js'),
  charts: load('charts.js'),
  chartLibrary: load('chart.js', join(dirname(resolve('chart.js')), 'chart.umd.min.js')),
};

export const assets = new Hono();

for (const { url, type, content } of Object.values(ASSETS)) {
  assets.get(url, (c) =>
    c.body(content, 200, { 'Content-Type': type, 'Cache-Control': 'max-age=31536000, immutable' }),
  );
}

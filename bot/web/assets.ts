import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Hono } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { hashOf } from '../../core/common/index.js';

const { resolve } = createRequire(import.meta.url);

const STATIC = dirname(resolve('#root/bot/web/static/icon.svg'));
/** In the order of their names, and served as one. Those that all pages share have numbers, and so come first. */
const STYLES = readdirSync(join(STATIC, 'styles'))
  .sort()
  .map((name) => join(STATIC, 'styles', name));

function load(name: string, paths = [join(STATIC, name)]) {
  const content = paths.map((path) => readFileSync(path, 'utf8')).join('\n');
  // The address changes with the content, so a browser may keep it for good.
  return { url: `/static/${hashOf(content).slice(0, 12)}/${name}`, type: getMimeType(name) as string, content };
}

export const ASSETS = {
  icon: load('icon.svg'),
  style: load('rung.css', STYLES),
  script: load('rung.js'),
  replay: load('replay.js'),
  suggest: load('suggest.js'),
  upload: load('upload.js'),
  charts: load('charts.js'),
  chartLibrary: load('chart.js', [join(dirname(resolve('chart.js')), 'chart.umd.min.js')]),
};

export const assets = new Hono();

for (const { url, type, content } of Object.values(ASSETS)) {
  assets.get(url, (c) =>
    c.body(content, 200, { 'Content-Type': type, 'Cache-Control': 'max-age=31536000, immutable' }),
  );
}

/** The libraries for XML and HTML, loaded on first use: importing them takes a sixth of a second, and few commands need them. */
import { createRequire } from 'node:module';
import type Turndown from 'turndown';

const require = createRequire(import.meta.url);

export const loadXml = (): typeof import('fast-xml-parser') => require('fast-xml-parser');

export const loadTurndown = (): typeof Turndown => require('turndown');

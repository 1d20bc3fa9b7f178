import { Hono } from 'hono';
import type { Env } from '../site.js';

export const callPages = new Hono<Env>();

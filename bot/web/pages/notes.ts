import { Hono } from 'hono';
import type { Env } from '../site.js';

export const notePages = new Hono<Env>();

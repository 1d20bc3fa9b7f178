import { Hono } from 'hono';
import type { Env } from '../site.js';

export const vetoPages = new Hono<Env>();

import { Hono } from 'hono';
import type { Env } from '../site.js';

export const publishingPages = new Hono<Env>();

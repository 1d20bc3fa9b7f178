import { Hono } from 'hono';
import { html } from 'hono/html';
import { readLlmPolicy } from '../../../core/llm/index.js';
import { privacyText } from '../../../core/tutor/index.js';
import type { Env } from '../site.js';
import { replyView } from '../views/code.js';
import { page } from '../views/layout.js';
import { courseName } from '../views/text.js';

export const privacyPages = new Hono<Env>().get('/', (c) =>
  page(
    c,
    { title: 'Privacy' },
    html`<section class="card narrow notice">
      <h1>Your data in Rung</h1>
      <p class="hint">For students of ${courseName(c.var.store)}. Type the commands below to Rung in chat.</p>
      ${replyView(privacyText(c.var.store, readLlmPolicy()))}
    </section>`,
  ),
);

import { html } from 'hono/html';
import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { InputError } from '../../../core/common/index.js';
import { MAX_CODE_BYTES } from '../../../core/problem/index.js';
import type { Visit } from '../site.js';
import { page } from '../views/layout.js';
import { sentence } from '../views/text.js';

/** Why a guard turned a request away. */
const REFUSALS: Record<number, string> = {
  403: 'That form was not sent from these pages, so nothing was done. Open the page and try again.',
  413: `That is too much to send. A program may be up to ${MAX_CODE_BYTES / 1024} KB.`,
};

export function messagePage(c: Visit, status: ContentfulStatusCode, title: string, message: string) {
  c.status(status);
  return page(c, { title }, html`<section class="card narrow"><h1>${title}</h1><p>${sentence(message)}</p></section>`);
}

export function notFoundPage(c: Visit) {
  return messagePage(c, 404, 'Nothing here', 'The address may be mistyped, or what it named may have been erased.');
}

export function errorPage(error: Error, c: Visit) {
  if (error instanceof InputError) return messagePage(c, 400, 'That did not work', error.message);
  if (error instanceof HTTPException) {
    return messagePage(c, error.status, 'Refused', error.message || REFUSALS[error.status] || '');
  }
  c.var.site.onFault(error);
  return messagePage(c, 500, 'Rung failed', 'It was not your mistake. The cause is in the log of `rung serve`.');
}

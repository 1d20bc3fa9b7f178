/** What a request must pass before it reaches any page. */
import type { MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { except } from 'hono/combine';
import { csrf } from 'hono/csrf';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import { MAX_CODE_BYTES } from '../../core/problem/index.js';
import { baseUrlOf } from './config.js';
import type { Site } from './site.js';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];
/** The longest program, where a form spells each byte in three characters and each line's end in six. */
const MAX_BODY_BYTES = 6 * MAX_CODE_BYTES + 1024;

/** These have larger limits of their own, and read nothing until the session and the role are checked. */
const LARGE_FORMS = ['/upload', '/drafts/:draft/upload', '/edit'].map((path) => `/c/:course/publishing${path}`);

/** Without it, another site could point a name of its own at this machine, and pass for the same origin. */
function knownHost({ host, publicUrl }: Site): MiddlewareHandler {
  const own = [undefined, publicUrl].map((url) => new URL(baseUrlOf({ host, port: 0, publicUrl: url })).hostname);
  const names = new Set([...LOOPBACK, ...own]);
  return async (c, next) => {
    if (names.has(new URL(c.req.url).hostname)) return next();
    return c.text('Rung does not serve its pages under this name. Set RUNG_WEB_URL to the address that you use.', 421);
  };
}

/** With no message, the error page gives the limit on a program. */
export function limitBody(maxSize: number, message?: string): MiddlewareHandler {
  const limit = bodyLimit({ maxSize, onError: () => Promise.reject(new HTTPException(413, { message })) });
  return (c, next) => {
    const { url, method, headers } = c.req.raw;
    // For a body of unknown length `bodyLimit` copies the request, which Node can do only with one of its own making.
    if (!['GET', 'HEAD'].includes(method) && !headers.has('content-length')) {
      c.req.raw = new Request(url, { method, headers, body: c.req.raw.body, duplex: 'half' });
    }
    return limit(c, next);
  };
}

export function guards(site: Site): MiddlewareHandler[] {
  const self = ["'self'"];
  const none = ["'none'"];
  const publicOrigin = site.publicUrl && new URL(site.publicUrl).origin;
  return [
    knownHost(site),
    secureHeaders({
      contentSecurityPolicy: {
        defaultSrc: none,
        scriptSrc: self,
        styleSrc: self,
        imgSrc: self,
        connectSrc: self,
        formAction: self,
        baseUri: none,
        frameAncestors: none,
      },
      // Under `no-referrer` a browser would not name the origin of a form, which is checked below.
      referrerPolicy: 'same-origin',
      // That is for whoever ends TLS to decide.
      strictTransportSecurity: false,
      xFrameOptions: 'DENY',
    }),
    csrf({ origin: (origin, c) => origin === publicOrigin || origin === new URL(c.req.url).origin }),
    except(LARGE_FORMS, limitBody(MAX_BODY_BYTES)),
  ];
}

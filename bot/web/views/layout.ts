import { html } from 'hono/html';
import { isNamed } from '../../../core/course/index.js';
import { countWaitingCalls, type Desk } from '../../../core/tutor/index.js';
import { ASSETS } from '../assets.js';
import type { Banner, Visit } from '../site.js';
import { type Html, ROLE_NAMES } from './text.js';

const TABS = {
  Overview: '',
  'Hint log': '/log',
  Mistakes: '/mistakes',
  Calls: '/calls',
  Notes: '/notes',
  Problems: '/problems',
  Rules: '/rules',
};

interface About {
  title: string;
  tab?: keyof typeof TABS;
  /** Loads the scripts that draw them. */
  charts?: boolean;
}

function staffBar({ store, by, role }: Desk, base: string, tab: About['tab']): Html {
  const waiting = countWaitingCalls(store);
  const badge = waiting > 0 && html`<span class="tag operation" title="Waiting">${waiting}</span>`;
  const links = Object.entries(TABS).map(
    ([name, path]) =>
      html`<a class="tab" href="${base}${path}" aria-current="${name === tab ? 'page' : 'false'}">${name}${name === 'Calls' && badge}</a>`,
  );
  return html`${isNamed(store) && html`<span class="course">${store.course}</span>`}
    <nav aria-label="Pages">${links}</nav>
    <form method="post" action="${base}/sign-out">
      <span class="muted" title="${by}">${ROLE_NAMES[role]}</span> <button class="quiet">Sign out</button>
    </form>`;
}

/** The script fetches a page again for as long as it holds one of these. */
export function progressBar(label: string, { done, total }: { done: number; total: number }): Html {
  return html`<progress data-busy aria-label="${label}" value="${done}" max="${total}"></progress>`;
}

function bannerOf({ text, progress }: Banner): Html {
  return html`<aside class="banner" id="banner" data-live>${text} ${progress && progressBar('Progress', progress)}</aside>`;
}

/** `body` includes its own tags. */
export function htmlDocument(title: string, scripts: { url: string }[], body: Html): Html {
  return html`<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="color-scheme" content="light dark">
    <meta name="robots" content="noindex">
    <title>${title} · Rung</title>
    <link rel="icon" href="${ASSETS.icon.url}">
    <link rel="stylesheet" href="${ASSETS.style.url}">
    ${scripts.map(({ url }) => html`<script defer src="${url}"></script>`)}
  </head>
  ${body}
</html>`;
}

export function page(c: Visit, { title, tab, charts }: About, body: Html): Response | Promise<Response> {
  const desk: Desk | undefined = c.var.desk;
  const banner = c.var.site.banner?.();
  const scripts = [
    ...(charts ? [ASSETS.chartLibrary, ASSETS.charts] : []),
    ASSETS.script,
    ASSETS.replay,
    ASSETS.suggest,
  ];
  const content = html`<body data-base="${c.var.base}">
    <a class="skip" href="#main">Skip to the content</a>
    <header class="top">
      <a class="brand" href="/"><img src="${ASSETS.icon.url}" alt="" width="24" height="24"> Rung</a>
      ${desk && staffBar(desk, c.var.base, tab)}
    </header>
    ${desk && banner && bannerOf(banner)}
    <main id="main">${body}</main>
    ${desk && html`<footer><a href="${c.var.base}/privacy">What students are told about their data</a></footer>`}
  </body>`;
  return c.html(htmlDocument(title, scripts, content));
}

export function emptyState(title: string, advice: Html | string): Html {
  return html`<div class="empty"><strong>${title}</strong><p>${advice}</p></div>`;
}

/** Leaves out the parameters that are empty. */
export function withQuery(path: string, query: Record<string, string | number | undefined>): string {
  const given = Object.entries(query).flatMap(([name, value]): [string, string][] =>
    value === undefined || value === '' ? [] : [[name, String(value)]],
  );
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** Each link is a label and an address, and is left out if it has no address. */
export function pager(...links: [label: string, href: string | false | null | undefined][]): Html {
  const shown = links.flatMap(([label, href]) => (href ? [html`<a class="button" href="${href}">${label}</a>`] : []));
  return shown.length > 0 ? html`<nav class="pager" aria-label="More">${shown}</nav>` : html``;
}

/** Where the screen is narrow, each row wraps and each cell carries its own heading. */
export function table(headings: string[], rows: (Html | string | number)[][]): Html {
  return html`<div class="scroll"><table>
    <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${rows.map((row) => html`<tr>${row.map((cell, i) => html`<td data-heading="${headings[i]}">${cell}</td>`)}</tr>`)}</tbody>
  </table></div>`;
}

export function titleBar(title: Html | string, subtitle: Html | string, beside?: Html | false): Html {
  return html`<header class="title"><div><h1>${title}</h1><p>${subtitle}</p></div>${beside}</header>`;
}

export function card(title: string, hint: Html | string, body: Html): Html {
  return html`<section class="card"><h2>${title}</h2><p class="hint">${hint}</p>${body}</section>`;
}

// Conveniences. Every page can be read, and every form sent, without them.

const REFRESH_MS = 2000;

/** What the server last sent for each live part of the page, so that one which has not changed is left alone. */
const received = new Map([...document.querySelectorAll('[data-live]')].map((part) => [part.id, part.innerHTML]));

function isBeingRead(part) {
  return part.querySelector('details[open]') || (part.dataset.live !== 'always' && part.querySelector(':focus'));
}

function update(fresh) {
  const part = document.getElementById(fresh.id);
  if (!part || received.get(fresh.id) === fresh.innerHTML) return true;
  if (isBeingRead(part)) return false;
  const focused = part.querySelector(':focus')?.id;
  received.set(fresh.id, fresh.innerHTML);
  part.replaceWith(fresh);
  if (focused) document.getElementById(focused)?.focus();
  fresh.dispatchEvent(new Event('refreshed', { bubbles: true }));
  return true;
}

async function refresh() {
  const response = await fetch(location.href);
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), 'text/html');
  const upToDate = [...page.querySelectorAll('[data-live]')].map(update).every(Boolean);
  if (!upToDate || document.querySelector('[data-busy]')) setTimeout(refresh, REFRESH_MS);
}

if (document.querySelector('[data-busy]')) setTimeout(refresh, REFRESH_MS);

document.addEventListener('submit', ({ submitter }) => {
  if (!submitter?.dataset.working) return;
  const label = submitter.textContent;
  submitter.textContent = submitter.dataset.working;
  submitter.disabled = true;
  // The Back button may bring this very page back.
  addEventListener('pagehide', () => Object.assign(submitter, { textContent: label, disabled: false }), { once: true });
});

document.addEventListener('keydown', ({ key, ctrlKey, metaKey, target }) => {
  if (key === 'Enter' && (ctrlKey || metaKey) && target.matches('textarea'))
    target.form.querySelector('button').click();
});

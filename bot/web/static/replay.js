// Steps through a trace. Without this script, its events are one long list.

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

function showEvent(replay, by = 0) {
  const slider = replay.querySelector('input');
  slider.valueAsNumber += by;
  replay.querySelector('.stepper').hidden = false;
  const events = [...replay.querySelector('.events').children];
  for (const [index, event] of events.entries()) event.hidden = index !== slider.valueAsNumber;

  replay.querySelector('[aria-current]')?.removeAttribute('aria-current');
  const line = replay.querySelector(`[data-line="${events[slider.valueAsNumber].dataset.at}"]`);
  if (!line) return;
  line.setAttribute('aria-current', 'step');
  // Only the listing scrolls. If the page did, the buttons would move from under a finger.
  const listing = line.closest('pre');
  listing.scrollTop = line.offsetTop - listing.clientHeight / 2;
}

// These listen on the document, since a rehearsal's traces arrive after the page has loaded.
document.addEventListener('toggle', ({ target }) => target.matches('.replay') && showEvent(target), true);

document.addEventListener('input', ({ target }) => target.closest('.stepper') && showEvent(target.closest('.replay')));

document.addEventListener('click', ({ target }) => {
  if (target.matches('.stepper button')) showEvent(target.closest('.replay'), Number(target.dataset.by));
});

document.addEventListener('keydown', (event) => {
  const { key, target, altKey, metaKey } = event;
  const replay = target.closest('.replay[open]');
  // The slider knows the arrows already, and the listing scrolls by them.
  if (!replay || !STEPS[key] || altKey || metaKey || target.matches('input, pre')) return;
  event.preventDefault();
  showEvent(replay, STEPS[key]);
});

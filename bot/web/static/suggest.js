// Suggests students under a field while a name is typed. A <datalist> would not do: browsers filter it again, and mind accents.

const PAUSE_MS = 150;
const MOVES = { ArrowDown: 1, ArrowUp: -1 };

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

async function fetchStudents(name) {
  const response = await fetch(`${document.body.dataset.base}/students?${new URLSearchParams({ name })}`);
  return response.ok ? response.json() : { students: [], more: 0 };
}

function addSuggestions(field, number) {
  const list = element('ul', { id: `suggestions-${number}`, className: 'suggestions', hidden: true });
  list.setAttribute('role', 'listbox');
  list.setAttribute('aria-label', 'Students who match');
  const label = field.closest('label');
  // The list lies within the label, and must not become part of the field's name.
  const aria = { label: label.firstChild.textContent, autocomplete: 'list', controls: list.id, expanded: false };
  for (const [name, value] of Object.entries(aria)) field.setAttribute(`aria-${name}`, value);
  field.setAttribute('role', 'combobox');
  label.append(list);
  let timer;
  let active = -1;
  const options = () => [...list.querySelectorAll('[data-id]')];

  function show(items) {
    list.replaceChildren(...items);
    list.hidden = items.length === 0;
    field.setAttribute('aria-expanded', !list.hidden);
    field.removeAttribute('aria-activedescendant');
    active = -1;
  }

  function close() {
    clearTimeout(timer);
    timer = undefined;
    show([]);
  }

  function optionOf({ id, name }, i) {
    const about = name === null ? [] : [' ', element('small', { className: 'muted' }, id)];
    const option = element('li', { id: `${list.id}-${i}` }, element('bdi', {}, name ?? id), ...about);
    option.setAttribute('role', 'option');
    option.dataset.id = id;
    return option;
  }

  async function suggest() {
    const asked = timer;
    const { students, more } = await fetchStudents(field.value).catch(() => ({ students: [], more: 0 }));
    // They have typed on, or left the field.
    if (timer !== asked) return;
    const rest = more > 0 ? [element('li', { className: 'muted' }, `and ${more} more`)] : [];
    show([...students.map(optionOf), ...rest]);
  }

  function move(by) {
    const all = options();
    active = active < 0 && by < 0 ? all.length - 1 : (active + by + all.length) % all.length;
    for (const [i, option] of all.entries()) option.setAttribute('aria-selected', i === active);
    field.setAttribute('aria-activedescendant', all[active].id);
    all[active].scrollIntoView({ block: 'nearest' });
  }

  /** The id is what is filled in, since a name may be shared or changed. */
  function choose(option) {
    field.value = option.dataset.id;
    close();
    label.append(element('small', { className: 'chosen muted' }, option.firstChild));
  }

  field.addEventListener('input', () => {
    label.querySelector('.chosen')?.remove();
    clearTimeout(timer);
    timer = setTimeout(suggest, PAUSE_MS);
  });
  field.addEventListener('blur', close);
  field.addEventListener('keydown', (event) => {
    if (list.hidden || event.isComposing) return;
    if (MOVES[event.key]) move(MOVES[event.key]);
    else if (event.key === 'Enter' && active >= 0) choose(options()[active]);
    else if (event.key === 'Escape') close();
    else return;
    event.preventDefault();
  });
  // The field keeps the focus, or the list would close before the click.
  list.addEventListener('mousedown', (event) => event.preventDefault());
  list.addEventListener('click', ({ target }) => target.closest('[data-id]') && choose(target.closest('[data-id]')));
}

document.querySelectorAll('[data-suggests="students"]').forEach(addSuggestions);

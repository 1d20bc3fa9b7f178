/** From pasted code to a whole submission. Unlike a file, it is straightened, and may be only a part of its file. */
import type { Language, SourceFile } from '../../../sandboxes/sandbox.js';
import { type Reply, say } from '../../common/index.js';
import type { Problem } from '../../problem/index.js';
import { isHeadedByComment } from '../paste/named-blocks.js';
import { MOVED_LEFT, tidyCode } from '../paste/straighten.js';
import { type Arrangement, arrange, type Fill, SUBMISSION_LIMITS } from './arrange.js';
import { isFragment, pairOf } from './fragment.js';
import { importedAmong } from './match.js';
import { stemOf } from './names.js';
import { allItems, outline, outlineOf } from './outline.js';
import { settingOf } from './setting.js';
import { type Slot, slotsByContent, slotsByName, slotsOf } from './slots.js';
import { splice } from './splice.js';
import { putInto, tooMuch } from './wording.js';

/** Outlining is linear, but comparing two outlines is not. A part of a file is far smaller than this. */
const MAX_FRAGMENT_ITEMS = 100;

/** Whether the blocks could not stand in one file: they define the same thing, or Java's rules forbid it. */
function clash(blocks: readonly SourceFile[], language: Language): boolean {
  const outlines = blocks.map((block) => outlineOf(block, language));
  const definitions = outlines.flatMap((items) => [
    ...new Set(
      items.flatMap(({ kind, name, signature }) => (/^(function|class)$/.test(kind) ? `${name}(${signature})` : [])),
    ),
  ]);
  if (new Set(definitions).size < definitions.length) return true;
  if (language !== 'java') return false;
  const kinds = outlines.flat().map(({ kind }) => kind);
  const open = blocks.filter(({ text }) => /^public (\w+ )*(class|interface|enum|record) /m.test(text));
  return open.length > 1 || (kinds.includes('class') && kinds.lastIndexOf('import') > kinds.indexOf('class'));
}

/** Whether a message's blocks are several files, and not pieces or versions of one. */
export function areFiles(blocks: readonly SourceFile[], problem: Problem, last: readonly SourceFile[]): boolean {
  const slots = slotsOf(problem, last);
  const names = new Set(blocks.map(({ name }) => name).filter(Boolean));
  if (slots.length > 1)
    return (
      names.size > 0 || new Set(blocks.flatMap((block) => slotsByContent(block, slots, problem.language))).size > 1
    );
  if (blocks.length > 1 && importedAmong(blocks).size > 0) return true;
  // Comments such as `// Node.java` also head the sections of a single file.
  return names.size > 1 && (!blocks.slice(1).every(isHeadedByComment) || clash(blocks, problem.language));
}

/** Java's classes, pasted one after another, where the problem has a file for each. Each gets the imports above it. */
function byClass(file: SourceFile, slots: readonly Slot[]): SourceFile[] {
  const items = outline(file.text, 'java');
  const classes = items.filter(
    ({ kind, name }) => kind === 'class' && slots.some((slot) => stemOf(slot.name) === name),
  );
  if (classes.length < 2) return [file];
  const imports = items.filter(({ kind, end }) => kind === 'import' && end <= (classes[0]?.start ?? 0));
  return classes.map(({ name, end }, at) => {
    const text = file.text.slice(classes[at - 1]?.end ?? 0, at === classes.length - 1 ? undefined : end);
    const shared = at === 0 || /^[ \t]*(import|package) /m.test(text) ? [] : imports;
    const lines = [...shared.map((each) => file.text.slice(each.start, each.end)), at === 0 ? text : text.trimStart()];
    return { name: `${name}.java`, text: lines.join('\n') };
  });
}

/** Imports that stand above the first file's name are meant for every file. */
function withSharedImports(pasted: readonly SourceFile[], language: Language): readonly SourceFile[] {
  const [first, ...rest] = pasted;
  if (first?.name !== '' || rest.length === 0 || !rest.every(({ name }) => name)) return pasted;
  const items = outlineOf(first, language);
  if (items.length === 0 || items.some(({ kind }) => kind !== 'import')) return pasted;
  return rest.map(({ name, text }) => ({ name, text: /^package /m.test(text) ? text : `${first.text}\n${text}` }));
}

/** A file is read again for each further block that goes into it, on the thread that acknowledges chat. */
function areTooMany(blocks: readonly SourceFile[], slots: readonly Slot[]): boolean {
  const longest = Math.max(...slots.map(({ fallback }) => fallback?.text.length ?? 0));
  const reread = (blocks.length - slots.length) * longest;
  return blocks.length > SUBMISSION_LIMITS.files || reread > SUBMISSION_LIMITS.kilobytes * 1024;
}

const TOO_MANY = { refusal: tooMuch(SUBMISSION_LIMITS.files, SUBMISSION_LIMITS.kilobytes) };

export function arrangePasted(
  pasted: readonly SourceFile[],
  problem: Problem,
  last: readonly SourceFile[],
): Arrangement {
  const { language } = problem;
  if (pasted.length > SUBMISSION_LIMITS.files) return TOO_MANY;
  const slots = slotsOf(problem, last);
  const tidied = withSharedImports(pasted, language).map(({ name, text }) => ({ name, ...tidyCode(text, language) }));
  const straight = tidied.map(({ name, code }) => ({ name, text: code }));
  const files = language === 'java' ? straight.flatMap((file) => byClass(file, slots)) : straight;
  if (areTooMany(files, slots)) return TOO_MANY;
  const repairs = new Set(tidied.flatMap(({ notes }) => notes));

  const asRun = (slot: Slot): SourceFile => {
    const sent = files.findLast(({ name }) => slotsByName(name, slots).includes(slot));
    return { name: slot.name, text: sent?.text ?? slot.fallback?.text ?? '' };
  };

  const fill: Fill = (slot, sent) => {
    let [text, notes]: [string, Reply] = [slot.fallback?.text ?? '', []];
    const setting = settingOf(slot, slots.filter(({ name }) => name !== slot.name).map(asRun), problem);
    for (const each of sent) {
      const pair = pairOf(each.text, text, setting);
      const spliced =
        allItems(pair.paste.items).length <= MAX_FRAGMENT_ITEMS && isFragment(pair) ? splice(pair) : undefined;
      text = spliced?.text ?? each.text;
      notes = spliced ? [...notes, ...putInto(spliced.definitions, slot)] : [];
      if (spliced) repairs.delete(MOVED_LEFT);
    }
    return { text, notes };
  };
  const arranged = arrange(files, problem, last, fill);
  if ('refusal' in arranged) return arranged;
  return { ...arranged, notes: [...[...repairs].flatMap((note) => say(note)), ...arranged.notes] };
}

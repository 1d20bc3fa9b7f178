/** From pasted code to a whole submission. Unlike a file, it is straightened, and may be only a part of its file. */
import type { SourceFile } from '../../../sandboxes/sandbox.js';
import { type Reply, say } from '../../common/index.js';
import { type Problem, usedNames } from '../../problem/index.js';
import { MOVED_LEFT, tidyCode } from '../paste/straighten.js';
import { type Arrangement, arrange, type Fill } from './arrange.js';
import { isFragment, outlined } from './fragment.js';
import { importedAmong } from './match.js';
import { stemOf } from './names.js';
import { allItems, outline, wordsIn } from './outline.js';
import { type Slot, slotsByContent, slotsOf } from './slots.js';
import { splice } from './splice.js';
import { putInto } from './wording.js';

/** Outlining is linear, but comparing two outlines is not. A part of a file is far smaller than this. */
const MAX_FRAGMENT_ITEMS = 100;

/** Whether a message's blocks are several files, and not pieces or versions of one. */
export function areFiles(blocks: readonly SourceFile[], problem: Problem, last: readonly SourceFile[]): boolean {
  const slots = slotsOf(problem, last);
  const names = new Set(blocks.map(({ name }) => name).filter(Boolean));
  if (slots.length === 1) return names.size > 1 || (blocks.length > 1 && importedAmong(blocks).size > 0);
  return names.size > 0 || new Set(blocks.flatMap((block) => slotsByContent(block, slots, problem.language))).size > 1;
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

export function arrangePasted(
  pasted: readonly SourceFile[],
  problem: Problem,
  last: readonly SourceFile[],
): Arrangement {
  const { language } = problem;
  const slots = slotsOf(problem, last);
  const tidied = pasted.map(({ name, text }) => ({ name, ...tidyCode(text, language) }));
  const straight = tidied.map(({ name, code }) => ({ name, text: code }));
  const files = language === 'java' ? straight.flatMap((file) => byClass(file, slots)) : straight;
  const repairs = new Set(tidied.flatMap(({ notes }) => notes));

  function usedOf(slot: Slot): Set<string> {
    const others = slots.filter(({ name }) => name !== slot.name).map(({ fallback }) => fallback?.text ?? '');
    const words = [...usedNames(problem), ...others.flatMap((text) => [...wordsIn(text, language)])];
    const entry = problem.tests.some(({ input }) => input.kind === 'stdin') ? ['main'] : [];
    return new Set([...words.filter((word) => slot.defines.has(word) || slot.defines.size === 0), ...entry]);
  }

  const fill: Fill = (slot, sent) => {
    let [text, notes]: [string, Reply] = [slot.fallback?.text ?? '', []];
    for (const each of sent) {
      const pair = {
        paste: outlined(each.text, language),
        file: outlined(text, language),
        language,
        used: usedOf(slot),
      };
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

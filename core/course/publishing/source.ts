/** Reads a draft as a source to import. */

import { InputError } from '../../common/index.js';
import { loadLanguage } from '../../program/index.js';
import { type Place, withStore } from '../../store/index.js';
import { EDITOR_FORMAT } from '../browser-edits.js';
import { readSourceFor } from '../import-into.js';
import { isArchive } from '../imports/archive.js';
import type { Source } from '../imports/read-source.js';
import { createUnpacker } from '../imports/unpacking.js';
import type { Choices } from '../plan.js';
import { findStored } from '../problems.js';
import { applyEdit } from './apply-edit.js';
import { type Edit, kindOf } from './edit.js';
import { describeUsedId } from './fields.js';
import type { Content, UploadContent } from './job.js';
import { pathOf } from './uploads.js';

export interface Reading {
  place: Place;
  source: Source;
  choices: Choices;
  /** What the log calls its publishing. A file's name is left out, since it may be a student's. */
  logEntry: string;
}

async function readEdit(place: Place, edit: Edit): Promise<Reading> {
  const { id, version, language, kind } = edit;
  const stored = (await withStore(place, (store) => findStored(store, id), { readOnly: true }))?.problem;
  if (!version && stored) throw new InputError(describeUsedId(id, stored));
  if (version && (stored?.id !== id || stored.language !== language || kindOf(stored) !== kind)) {
    throw new InputError(
      `Another problem has taken the id ${id} since you began. Copy what you need, and edit that one.`,
    );
  }
  await loadLanguage(language);
  const content = { problems: [applyEdit(edit, stored)], history: [], warnings: [] };
  const source = { ...content, format: EDITOR_FORMAT, name: 'an edit', read: [], skipped: new Map() };
  return {
    place,
    source,
    choices: { edited: [id] },
    logEntry: version ? 'Published an edit' : 'Published a new problem',
  };
}

async function readUpload(place: Place, { file, reference, options, choices }: UploadContent): Promise<Reading> {
  const unpacker = createUnpacker();
  try {
    const given = reference && pathOf(reference);
    const solution = given && isArchive(given) ? (await unpacker.open(given)).path() : given;
    const source = await readSourceFor(place, pathOf(file), { ...options, ...(solution && { reference: solution }) });
    if (source.problems.length === 0 && choices.drop) {
      throw new InputError(`This is ${source.name}, which only adds history. Choose to keep the stored attempts.`);
    }
    // An answer about a problem that has since been left out decides nothing.
    const present = (ids: readonly string[] = []) => ids.filter((id) => source.problems.some((each) => each.id === id));
    return {
      place,
      source,
      choices: { ...choices, replace: present(choices.replace), edited: present(choices.edited) },
      logEntry: 'Published an upload',
    };
  } finally {
    unpacker.close();
  }
}

export function readContent(place: Place, content: Content): Promise<Reading> {
  return content.kind === 'edit' ? readEdit(place, content.edit) : readUpload(place, content);
}

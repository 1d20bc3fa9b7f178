import type { types, ViewOutput } from '@slack/bolt';
import { z } from 'zod';
import type { Request } from '../../core/hints/index.js';
import { buttonId } from '../chat/buttons.js';
import { MAX_UPLOADS } from '../chat/download.js';
import { FORM, TEXT_FORMS, type TextForm } from '../chat/wording.js';
import { SlackFile, uploadOf } from './incoming.js';
import { LIMITS } from './limits.js';

export const HINT_FORM = 'hint';

/** A submitted form says nothing of where it was opened, so it carries that itself. */
const Opened = z.object({
  channel: z.object({ id: z.string(), name: z.string().optional() }),
  responseUrl: z.string(),
});
export type Opened = z.infer<typeof Opened>;

const plain = (text: string) => ({ type: 'plain_text', text }) as const;

function field(id: string, label: string, help: string, element: types.InputBlock['element']): types.InputBlock {
  return { type: 'input', block_id: id, label: plain(label), hint: plain(help), optional: true, element };
}

export function hintForm(problem: string, opened: Opened): types.ModalView {
  const input = { type: 'plain_text_input', action_id: 'value' } as const;
  const box = { ...input, multiline: true, max_length: LIMITS.textInput };
  return {
    type: 'modal',
    callback_id: HINT_FORM,
    private_metadata: JSON.stringify(opened),
    title: plain(FORM.title),
    submit: plain('Run the tests'),
    blocks: [
      field('problem', FORM.problem, FORM.problemHelp, { ...input, initial_value: problem || undefined }),
      field('code', FORM.code, FORM.codeHelp, box),
      field('file', FORM.file, FORM.fileHelp, { type: 'file_input', action_id: 'value', max_files: MAX_UPLOADS }),
      field('question', FORM.question, FORM.questionHelp, box),
    ],
  };
}

export function readForm({ private_metadata, state }: ViewOutput): Opened & { request: Request & { kind: 'form' } } {
  const value = (id: string) => state.values[id]?.value;
  const upload = uploadOf(z.array(SlackFile).parse(value('file')?.files ?? []));
  const typed = (id: string) => value(id)?.value ?? '';
  return {
    ...Opened.parse(JSON.parse(private_metadata)),
    request: { kind: 'form', problem: typed('problem'), code: typed('code'), upload, question: typed('question') },
  };
}

/** Its id is that of the button that opens it. */
export function textForm(action: TextForm, id: number, opened: Opened): types.ModalView {
  const { title, label, help } = TEXT_FORMS[action];
  const box = { type: 'plain_text_input', action_id: 'value', multiline: true, max_length: LIMITS.textInput } as const;
  return {
    type: 'modal',
    callback_id: buttonId({ action, id }),
    private_metadata: JSON.stringify(opened),
    title: plain(title),
    submit: plain('Send'),
    blocks: [{ ...field('text', label, help, box), optional: false }],
  };
}

export function readTextForm({ private_metadata, state }: ViewOutput): Opened & { text: string } {
  return { ...Opened.parse(JSON.parse(private_metadata)), text: state.values.text?.value?.value ?? '' };
}

import { on } from 'node:events';
import { createInterface, type Key } from 'node:readline';
import type { Readable, Writable } from 'node:stream';

// In bracketed-paste mode a terminal marks where a paste starts and ends, so its newlines can be told from Enter.
const MARK_PASTES = '\u001b[?2004h';
const UNMARK_PASTES = '\u001b[?2004l';

const PROMPT = '> ';
const CONTINUE = '  ';

/**
 * The messages that someone types. Enter sends one, except inside a paste or an open ``` fence. Ctrl-C drops an unsent
 * message, and if there is none ends the chat, as Ctrl-D does.
 */
export async function* readMessages(input: Readable, output: Writable, terminal: boolean): AsyncGenerator<string> {
  const editor = createInterface({ input, output, terminal, prompt: terminal ? PROMPT : '', crlfDelay: Infinity });
  const messages = on(editor, 'message', { close: ['close'] });
  let draft: string[] = [];
  let pasting = false;
  let open = true;

  function prompt(): void {
    if (!terminal || !open) return;
    editor.setPrompt(draft.length > 0 ? CONTINUE : PROMPT);
    editor.prompt(true);
  }
  function send(): void {
    editor.emit('message', draft.join('\n'));
    draft = [];
  }
  function watchPaste(_: string, { name }: Key): void {
    if (name === 'paste-start' || name === 'paste-end') pasting = name === 'paste-start';
  }

  editor.on('line', (line) => {
    draft.push(line);
    if (pasting || hasOpenFence(draft)) prompt();
    else send();
  });
  editor.on('SIGINT', () => {
    if (draft.length === 0 && editor.line === '') return editor.close();
    draft = [];
    editor.write(null, { ctrl: true, name: 'e' });
    editor.write(null, { ctrl: true, name: 'u' });
    prompt();
  });
  editor.prependListener('close', () => {
    open = false;
    if (draft.length > 0) send();
  });
  input.on('keypress', watchPaste);
  if (terminal) output.write(MARK_PASTES);

  try {
    prompt();
    for await (const [message] of messages) {
      if (message.trim() !== '') yield message;
      prompt();
    }
  } finally {
    if (terminal) output.write(`${UNMARK_PASTES}\n`);
    input.off('keypress', watchPaste);
    editor.close();
  }
}

function hasOpenFence(lines: string[]): boolean {
  return (lines.join('\n').match(/`{3,}/g) ?? []).length % 2 === 1;
}

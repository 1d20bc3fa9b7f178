import { type Button, CALL_ACTIONS, type CallAction, STUDENT_ACTIONS } from '../../core/hints/index.js';

const BUTTON_ID = new RegExp(
  String.raw`^rung:(${[...STUDENT_ACTIONS, 'reply', ...CALL_ACTIONS].join('|')}):(\d{1,15})$`,
);

export function buttonId({ action, id }: Omit<Button, 'label'>): string {
  return `rung:${action}:${id}`;
}

export function readButtonId(text: string): Omit<Button, 'label'> | undefined {
  const [, action, id] = BUTTON_ID.exec(text) ?? [];
  return action === undefined ? undefined : { action: action as Button['action'], id: Number(id) };
}

export function isCallAction(action: Button['action']): action is CallAction {
  return (CALL_ACTIONS as readonly string[]).includes(action);
}

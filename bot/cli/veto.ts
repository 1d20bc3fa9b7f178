import { counted, InputError } from '../../core/common/index.js';
import { showTime } from '../../core/hints/index.js';
import {
  type Desk,
  describeVeto,
  findVeto,
  listVetoes,
  logZone,
  misledBy,
  undoVeto,
  vetoHint,
} from '../../core/tutor/index.js';
import { print, printTable } from './output.js';
import { type CommonFlags, inCourse, operator, settingsFrom } from './settings.js';

function list(desk: Desk): void {
  const zone = logZone(desk.store);
  const rows = listVetoes(desk).map((veto) => {
    const { id, problem, undoneAt, madeAt, madeBy } = veto;
    return [
      id,
      problem,
      undoneAt === null ? 'in force' : 'undone',
      showTime(madeAt, zone),
      madeBy,
      describeVeto(desk, veto),
    ];
  });
  if (rows.length === 0) print('There are no vetoes. `rung veto HINT` makes one, by the number that `rung log` shows.');
  else printTable([['VETO', 'PROBLEM', 'STATE', 'MADE', 'BY', 'THE HINT WAS ABOUT'], ...rows]);
}

function make(desk: Desk, hintId: number): void {
  const veto = vetoHint(desk, hintId);
  if (!veto) throw new InputError(`The log has no hint ${hintId}. \`rung log\` shows each hint's number.`);
  print(`Veto ${veto.id}: Rung no longer offers that on ${veto.problem}. \`rung veto --undo ${veto.id}\` undoes this.`);
  print(`${counted(misledBy(desk, veto).length, 'student')} got it. Send a correction from the veto's web page.`);
}

function undo(desk: Desk, id: number): void {
  const veto = findVeto(desk, id);
  if (!veto) throw new InputError(`There is no veto ${id}. \`rung veto\` lists them.`);
  undoVeto(desk, veto);
  print(`Veto ${id} is undone. Rung may offer that on ${veto.problem} again.`);
}

export function runVeto(hintId: number | undefined, flags: CommonFlags & { undo?: number }): Promise<void> {
  if (hintId !== undefined && flags.undo !== undefined) throw new InputError('Give a hint or --undo, and not both.');
  return inCourse(flags, (store) => {
    const desk: Desk = { store, by: operator(), role: 'instructor', defaults: settingsFrom(flags), now: Date.now };
    if (flags.undo !== undefined) undo(desk, flags.undo);
    else if (hintId !== undefined) make(desk, hintId);
    else list(desk);
  });
}

/** Each command's code is loaded only when it runs, so that `--help` and the small commands start at once. */
import type { Command } from 'commander';
import { addCourseCommands } from './course.js';
import { addDataCommands } from './data.js';
import { addHintCommands } from './hints.js';
import { addModelCommands } from './models.js';
import { addNoteCommands } from './notes.js';
import { addServiceCommands } from './service.js';
import { addStaffCommands } from './staff.js';

export function addCommands(program: Command): void {
  addCourseCommands(program.commandsGroup('Courses:'));
  addModelCommands(program);
  addHintCommands(program.commandsGroup('Hints:'));
  addNoteCommands(program);
  addStaffCommands(program.commandsGroup('Rules:'));
  addDataCommands(program.commandsGroup('Records:'));
  addServiceCommands(program.commandsGroup('Running the service:'));
}

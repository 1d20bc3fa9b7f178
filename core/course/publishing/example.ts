import { dirname, resolve } from 'node:path';
import { demoFolder } from '../examples.js';

/** Whether it is the data folder that Rung serves while no course has been imported. */
export const isExampleFolder = (folder: string): boolean => resolve(folder) === demoFolder(dirname(resolve(folder)));

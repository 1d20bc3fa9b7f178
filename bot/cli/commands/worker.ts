import type { Command } from 'commander';

export function addWorkerCommands(_program: Command): void {}

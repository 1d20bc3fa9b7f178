/** Reads the shell commands by which a grader builds and starts a program, as text. None is ever run. */

import { posix } from 'node:path';
import { languageOf } from '../tree.js';

export interface Start {
  /** A Python file, a Java class's file, or the name of an executable. */
  program: string;
  args: string[];
  /** What `echo` or `printf` pipes into it. */
  stdin?: string;
  /** What `<` names. */
  stdinFile?: string;
}

const WORD = /\s*(?:([|<])|((?:'[^']*'|"[^"$`]*"|[^\s|&;<>()$`\\"'*?#])+))/y;
const BUILDS = /^(cd|gcc|g\+\+|cc|clang|clang\+\+|make|javac|chmod|set)\b/;
const JAVA_PATH = /^(-cp|-classpath|--class-path)$/;

export function commandsOf(script: string): string[] {
  const commands = script.replace(/\\\n/g, ' ').match(/(?:'[^'\n]*'|"[^"\n]*"|[^\n;&]|&(?!&)(?<!&&))+/g) ?? [];
  return commands.map((command) => command.trim()).filter((command) => command && !command.startsWith('#'));
}

/** Undefined if the shell would expand or redirect anything. */
function wordsOf(command: string): string[] | undefined {
  const words: string[] = [];
  for (WORD.lastIndex = 0; WORD.lastIndex < command.length; ) {
    const [, sign, word] = WORD.exec(command) ?? [];
    if (sign === undefined && word === undefined) return undefined;
    words.push(sign ? `\0${sign}` : (word as string).replace(/'([^']*)'|"([^"]*)"/g, '$1$2'));
  }
  return words;
}

function piped([command, ...words]: string[]): string | undefined {
  const unescaped = (text: string) => text.replaceAll('\\n', '\n').replaceAll('\\t', '\t');
  if (command === 'printf')
    return words.length === 1 && !words[0]?.includes('%') ? unescaped(words.join('')) : undefined;
  if (command !== 'echo' || /^-(?!e$)[a-zA-Z]/.test(words[0] ?? '')) return undefined;
  return `${words[0] === '-e' ? unescaped(words.slice(1).join(' ')) : words.join(' ')}\n`;
}

function started([command = '', ...words]: string[]): Start | undefined {
  if (words.some((word) => word.startsWith('\0'))) return undefined;
  const rest = words.filter((word, at) => !JAVA_PATH.test(word) && !JAVA_PATH.test(words[at - 1] ?? ''));
  if (command === 'java' && /^\w[\w./]*$/.test(rest[0] ?? '')) {
    return {
      program: `${rest[0]
        ?.replace(/\.java$/, '')
        .split(/[./]/)
        .at(-1)}.java`,
      args: rest.slice(1),
    };
  }
  if (/^python[\d.]*$/.test(command)) {
    const [file = '', ...args] = words[0] === '-u' ? words.slice(1) : words;
    return languageOf(file) === 'python' ? { program: posix.basename(file), args } : undefined;
  }
  const isExecutable = command.startsWith('./') && !/\.sh$|gradlew|mvnw/.test(command);
  return isExecutable ? { program: posix.basename(command), args: words } : undefined;
}

/** Undefined unless the script only builds a program and then starts it once. */
export function startOf(script: string): Start | undefined {
  const [command, ...more] = commandsOf(script).filter((each) => !BUILDS.test(each));
  const words = command && more.length === 0 ? wordsOf(command) : undefined;
  if (!words) return undefined;
  const pipe = words.indexOf('\0|');
  if (pipe >= 0) {
    const [stdin, start] = [piped(words.slice(0, pipe)), started(words.slice(pipe + 1))];
    return stdin !== undefined && start ? { ...start, stdin } : undefined;
  }
  if (words.at(-2) !== '\0<') return started(words);
  const start = started(words.slice(0, -2));
  return start && { ...start, stdinFile: words.at(-1) as string };
}

/** The commands that run a C or C++ compiler. */
export const compilations = (script: string): string[] =>
  commandsOf(script).filter((command) => /^(gcc|g\+\+|cc|clang|clang\+\+) /.test(command));

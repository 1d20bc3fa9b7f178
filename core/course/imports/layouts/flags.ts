/** Reads the compiler's flags from a makefile or CMakeLists.txt, as text. Neither is ever run. */

import type { Language } from '../../../../sandboxes/sandbox.js';
import type { Context } from '../format.js';
import type { Assignment } from './assignment.js';
import { compilations } from './commands.js';
import { buildFile } from './libraries.js';

/** A standard, a warning, a macro or threads. Nothing that names a file, or that passes an option on to another tool. */
const KEPT = /^(-std=[\w+]+|-ansi|-pedantic(-errors)?|-W(?![alp],)[\w=+-]+|-w|-[DU]\w+(=[\w.-]+)?|-pthread)$/;
/** Rung reads a framework's messages as plain text. */
const COLOUR = /^-D\w*COLOU?R/;

/** The flags for `language` among a command's words. */
export function keptFlags(text: string, language: Language): string[] {
  const fits = (flag: string) => !flag.startsWith('-std=') || flag.includes('++') === (language === 'cpp');
  const words = text.split(/[\s"';]+/).map((word) => (word === '-lpthread' ? '-pthread' : word));
  return [...new Set(words.filter((word) => KEPT.test(word) && !COLOUR.test(word) && fits(word)))];
}

/** What is set only under a condition is left out, as is what only one target sets. */
export function makeFlags(makefile: string, language: Language): string[] {
  const lines = makefile.replace(/\\\n/g, ' ').replace(/#.*/g, '').split('\n');
  const values = new Map<string, string>();
  let depth = 0;
  for (const line of lines) {
    depth += Number(/^\s*ifn?(eq|def)\b/.test(line)) - Number(/^\s*endif\b/.test(line));
    const [, name, operator, value = ''] = /^ *(?:(?:export|override) +)?(\w+)\s*([:+?]*)=(.*)/.exec(line) ?? [];
    if (!name || depth > 0 || (operator === '?' && values.has(name))) continue;
    values.set(name, operator === '+' ? `${values.get(name) ?? ''} ${value}` : value);
  }
  const seen = new Set<string>();
  // Each variable is expanded once, which also ends a loop.
  const expand = (name: string): string =>
    seen.has(name) || !seen.add(name)
      ? ''
      : (values.get(name) ?? '').replace(/\$[({](\w+)[)}]/g, (_, inner: string) => expand(inner));
  const names = language === 'c' ? ['CC', 'CFLAGS'] : ['CXX', 'CXXFLAGS'];
  const set = keptFlags([...names, 'CPPFLAGS', 'LDFLAGS', 'LDLIBS', 'LIBS'].map(expand).join(' '), language);
  if (set.length > 0) return set;
  const command = lines.find((line) => /^\s+@?(gcc|g\+\+|cc|clang|\$[({](CC|CXX)[)}])/.test(line)) ?? '';
  return keptFlags(
    command.replace(/\$[({](\w+)[)}]/g, (_, name: string) => expand(name)),
    language,
  );
}

/** A command counts if every condition around it asks for gcc, or for anything but Microsoft's compiler. */
function commandsForGcc(cmake: string): string[] {
  const open: boolean[] = [];
  const isMet = (condition: string) => /GNU|\bUNIX\b|NOT\s+\W*(MSVC|WIN32)/.test(condition);
  return [...cmake.replace(/#.*/g, '').matchAll(/^[ \t]*(\w+)[ \t]*\(((?:"[^"]*"|[^()"]|\([^()]*\))*)\)/gm)].flatMap(
    ([whole, name = '', body = '']) => {
      const command = name.toLowerCase();
      if (command === 'if') open.push(isMet(body));
      else if (command === 'elseif') open.push(!open.pop() && isMet(body));
      else if (command === 'else') open.push(!open.pop());
      else if (command === 'endif') open.pop();
      else if (open.every(Boolean)) return whole;
      return [];
    },
  );
}

export function cmakeFlags(cmake: string, language: Language): string[] {
  const commands = commandsForGcc(cmake);
  const [text, key] = [commands.join('\n'), language === 'c' ? 'C' : 'CXX'];
  const year = new RegExp(`(?:\\b|CMAKE_)${key}_STANDARD\\s+"?(\\d+)|\\b${key}_std_(\\d+)`, 'i').exec(text);
  const dialect = new RegExp(`${key}_EXTENSIONS\\s+(OFF|FALSE|NO|0)`, 'i').test(text) ? 'c' : 'gnu';
  const standard = year ? `-std=${dialect}${language === 'c' ? '' : '++'}${year[1] ?? year[2]}` : '';
  const options = commands.filter((each) => /compile_(flags|options)|add_definitions|CMAKE_C(XX)?_FLAGS\b/i.test(each));
  const threads = text.includes('Threads::Threads') ? '-pthread' : '';
  return keptFlags([standard, ...options, threads].join(' ').replace(/[()]/g, ' '), language);
}

export function flagsOf({ tree, language, script }: Assignment, context: Context): string[] {
  if (language !== 'c' && language !== 'cpp') return [];
  const direct = keptFlags(compilations(script)[0] ?? '', language);
  const file = direct.length > 0 ? undefined : buildFile(tree, /^(cmakelists\.txt|(gnu)?makefile)$/i);
  const flags = file ? (/\.txt$/i.test(file) ? cmakeFlags : makeFlags)(tree.read(file), language) : direct;
  if (file || flags.length > 0)
    context.read(tree.label(file), flags.length > 0 ? `the flags ${flags.join(' ')}` : 'no flags');
  return flags;
}

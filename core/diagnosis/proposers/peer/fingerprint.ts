import type { Node, Program, Range, Routine } from '../../../program/index.js';

/** Tokens that vary with an author's habits and say nothing of the method. */
const NOISE = new Set(['{', '}', '(', ')', ';', ':', 'else', 'elif']);

function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) value = Math.imul(value ^ text.charCodeAt(i), 0x01000193);
  return value >>> 8;
}

/** A token without its author's choice of name. Parameters keep their position. */
export function anonymous(program: Program, token: Node): string {
  const variable = program.variableAt.get(token);
  if (!variable) return token.text;
  if (!variable.binding?.parameter) return '$';
  return `$${program.variables.filter(({ routine }) => routine === variable.routine).indexOf(variable)}`;
}

/** A routine's runs of one to three tokens, each with its middle token. A repeat is a further feature. */
export function runsOf(program: Program, { body }: Routine): Map<number, Node> {
  const tokens = program.tokens.slice(body.first, body.last).filter(({ text }) => !NOISE.has(text));
  const words = tokens.map((token) => anonymous(program, token));
  const seen = new Map<string, number>();
  const features = new Map<number, Node>();
  for (let size = 1; size <= 3; size++) {
    for (let i = 0; i + size <= words.length; i++) {
      const run = words.slice(i, i + size).join(' ');
      seen.set(run, (seen.get(run) ?? 0) + 1);
      features.set(hash(`${run} ${seen.get(run)}`), tokens[i + (size >> 1)] as Node);
    }
  }
  return features;
}

export function fingerprint(program: Program, routine: Routine): number[] {
  return [...runsOf(program, routine).keys()];
}

/** Equal for code that differs only in names, layout and comments. */
export function shapeOf(program: Program, { first, last }: Range): string {
  const slots = new Map<string, number>();
  const words = program.tokens.slice(first, last).map((token) => {
    if (!program.variableAt.has(token)) return token.text;
    if (!slots.has(token.text)) slots.set(token.text, slots.size);
    return `$${slots.get(token.text)}`;
  });
  const depths = program.grammar.braces ? [] : program.statements.map(({ last: end }) => end - first);
  return `${words.join(' ')} ${depths.filter((end) => end > 0 && end <= last - first).join()}`;
}

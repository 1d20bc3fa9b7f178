/** Slips in what is declared outside the functions. */
import {
  ancestor,
  contains,
  editOf,
  fieldsOf,
  isNumeric,
  type Node,
  type Program,
  piece,
  type Range,
  replaceRange,
  zeroOf,
} from '../../../../program/index.js';
import type { Context, Suggestions } from '../../proposer.js';

const WIDER: Record<string, string[]> = {
  int: ['double', 'long'],
  float: ['double'],
  short: ['int'],
  char: ['int'],
  uint8_t: ['uint32_t'],
  uint16_t: ['uint32_t'],
  uint32_t: ['uint64_t'],
  int32_t: ['int64_t'],
};

function alternativesTo({ grammar }: Program, token: Node): readonly string[] {
  const { text, parent, field } = token;
  if (/^\d+$/.test(text)) return [Number(text) + 1, Math.max(0, Number(text) - 1)].map(String);
  if (field === 'type' && Object.hasOwn(WIDER, text)) return WIDER[text] ?? [];
  const isOperator = grammar.binaries.includes(parent?.type ?? '');
  return isOperator || /^(true|false)$/i.test(text)
    ? (grammar.confusables.find((group) => group.includes(text)) ?? [])
    : [];
}

/** Constants, fields and their first values, macros, and the defaults of parameters. Each costs a compilation of its own. */
function declaredValues({ program }: Context, suggest: Suggestions): void {
  const bodies = program.routines.flatMap(({ name, body }): Range[] => (name === '' ? body.statements : [body]));
  for (const token of program.tokens.filter((each) => !bodies.some((body) => contains(body, each)))) {
    const isInTable = ancestor(
      token,
      ({ type }) =>
        /initializer(_list)?$|^(list|dictionary|enum_body)$/.test(type) && type !== 'field_initializer_list',
    );
    // A header's types must agree with its source's, which only a field's can do alone.
    if (token.field === 'type' && token.parent?.type !== 'field_declaration') continue;
    for (const text of alternativesTo(program, token))
      suggest.edit(isInTable ? 0.01 : token.field === 'type' ? 0.05 : 0.15, () => replaceRange(program, token, text));
  }
}

/** A C++ field has no value until it is given one. */
function unsetFields({ program }: Context, suggest: Suggestions): void {
  const fields = program.language === 'cpp' ? fieldsOf(program) : [];
  for (const { at, type, value } of fields)
    if (!value && isNumeric(type))
      suggest.edit(0.3, () => editOf(program, [piece(at.end, at.end, ` = ${zeroOf(program, type)}`)]));
}

export function mutateDeclared(context: Context, suggest: Suggestions): void {
  declaredValues(context, suggest);
  unsetFields(context, suggest);
}

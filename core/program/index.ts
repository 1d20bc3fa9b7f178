/** A program's text as tokens, statements and variables, alike in every language, and the edits that can be made to it. */

export { compose, type Edit, editOf, keyOf, type Piece, piece, render, structural, together } from './edits/edit.js';
export { joined, negated, replaceNode, replaceRange, tight } from './edits/expressions.js';
export {
  afterComment,
  beforeElse,
  guarded,
  indentAt,
  indented,
  lifted,
  lineAt,
  startsLine,
  styleOf,
  terminated,
  testHeader,
  withBlock,
} from './edits/layout.js';
export { NewVariables, type Role } from './edits/new-variables.js';
export {
  contentOf,
  deleteBranch,
  deleteElse,
  deleteStatement,
  firstGap,
  gapAt,
  initialise,
  insertBranch,
  insertStatements,
  replaceElse,
  replaceStatement,
  replaceStatements,
} from './edits/statements.js';
export { EditWriter, type SymbolChange } from './symbols/edit-writer.js';
export {
  changesTo,
  type Item,
  itemFor,
  itemsFor,
  itemsOf,
  plainText,
  sourceWith,
  wordsOfItems,
} from './symbols/items.js';
export { belongsInString, isInString, shapeOf, shapesBefore } from './symbols/shape.js';
export {
  DEDENT,
  EDGE,
  INDENT,
  isSlot,
  kindOf,
  NEWLINE,
  positionOf,
  symbolsOfWord,
  type Transcript,
  textOfSymbol,
  transcribe,
} from './symbols/transcript.js';
export { UNKNOWN, Vocabulary } from './symbols/vocabulary.js';
export { countFaults, countFlowErrors } from './syntax/faults.js';
export { type Field, fieldsOf, fieldText, fieldUsesIn, ownMemberIn } from './syntax/fields.js';
export type { Grammar, StatementKind } from './syntax/grammar.js';
export { c } from './syntax/languages/c.js';
export { GRAMMARS } from './syntax/languages/index.js';
export { essence, type Fragment, type Lexeme, lexemes, scan } from './syntax/lexemes.js';
export { DATA_LITERAL, DOUBLE_QUOTES, LITERAL, quoted, SINGLE_QUOTES } from './syntax/literals.js';
export { plainSignOf } from './syntax/lookalikes.js';
export { membersBeside, recordWith } from './syntax/members.js';
export { clausesOf, type Definition, definitionsOf, forParts } from './syntax/parts.js';
export { printTokens } from './syntax/print.js';
export {
  isTooLongToParse,
  loadLanguage,
  type Program,
  parametersOf,
  parse,
  parseIfSound,
  routineAt,
  statementAt,
  textOf,
  tryParse,
  wordsOf,
} from './syntax/program.js';
export { slotsOf } from './syntax/slots.js';
export {
  type Body,
  bodiesIn,
  leaves,
  loopsAround,
  type Routine,
  type Statement,
  statementsIn,
  workOf,
} from './syntax/statements.js';
export { distance, lex } from './syntax/tokens.js';
export {
  ancestor,
  child,
  contains,
  descendants,
  type Node,
  parsesCleanly,
  parseTree,
  type Range,
  spelling,
  TooDeepError,
  withoutBrackets,
} from './syntax/tree.js';
export {
  argumentsOf,
  calledName,
  interchangeable,
  isExpression,
  isNumeric,
  typeOf,
  typeOfVariable,
  zeroOf,
} from './syntax/types.js';
export { countUnusedTokens } from './syntax/unused.js';
export { isVisible, plainType, type Variable } from './syntax/variables.js';

/** Kinds of compiler error that mean the same in every language. */
import type { Diagnostic, Language } from '../../../sandboxes/sandbox.js';
import { explainDiagnostic } from '../../diagnosis/index.js';

/** Each has its name, and what Rung's explanations of it say. The first that matches applies. */
export const COMPILE_ERRORS: Record<string, [name: string, said: RegExp]> = {
  other: ['an unusual error', /^The compiler cannot accept this/],
  'unfit-for-tests': ['the tests cannot call the code', /^The (hidden )?tests |tests are outside that class/],
  semicolon: ['a missing semicolon', /a semicolon is missing/],
  'stray-semicolon': ['a semicolon too many', /semicolon here that ends nothing|A semicolon ends this/],
  colon: ['a missing colon', /a missing colon/],
  main: ['no main function, or a second one', /"main"/],
  'lone-else': ['an else that does not fit its if', /has no "if" to|which "if" the/],
  braces: ['braces that do not pair up', /brace that opens|outside any function|by an opening brace/],
  brackets: ['brackets that do not pair up', /brackets on this line|line is never closed|closes a bracket|opens with/],
  quotes: ['quotation marks that do not fit', /quotation mark at|Single quotes hold|triple quotes/],
  comment: ['a comment that is not allowed or not closed', /A comment starts|has no comments/],
  character: ['a character that is not part of the language', /not part of the language/],
  indentation: ['indentation', /indent|the layout suggests/],
  header: ['a wrong header or import', /no header called|#include|compilers for Windows|an import is not allowed/],
  'unknown-function': ['an unknown function', /^The function .*(not known|never defined)|^There is no method/],
  'unknown-name': ['an unknown name', /known here|has nothing called|no field called/],
  redeclared: ['a name that is declared twice', /declared a second time|two different ways/],
  'late-declaration': ['a declaration in the wrong place', /declare all its variables|cannot be declared inside/],
  'array-size': ['an array whose size is not a constant', /must be a constant/],
  'unset-variable': ['a variable that is read before it is set', /before it has been given a value/],
  unused: ['something that is never used', /never used|does nothing with it/],
  assignment: ['an assignment in place of a comparison', /mean to compare|assigns a value|rather than assigns/],
  precedence: ['operators that need brackets', /mixes operators|cannot be chained/],
  format: ['a format that does not fit its values', /\bformat\b|%lf/],
  return: ['a missing or wrong return', /returning a value|This return|what type it returns/],
  arguments: ['the wrong arguments', /arguments/],
  access: ['a member that may not be used like this', /is private|is final|is const here|belongs to an object/],
  type: ['a value of the wrong type', /\btypes?\b|This mixes a single|whole array|can be negative|^Square brackets/],
  syntax: ['a missing or extra symbol', /make sense of this|A value is missing|side by side|runs straight into/],
};

/** A key of `COMPILE_ERRORS`. */
export function kindOfError(language: Language, first: Diagnostic | undefined, code: string): string {
  const said = first ? explainDiagnostic(language, first, code).explanation : '';
  // A student's variable may be called `format` or `type`.
  const own = said.replace(/"(?!(?:main|if|else)")\w+"/g, '""');
  return Object.entries(COMPILE_ERRORS).find(([, [, pattern]]) => pattern.test(own))?.[0] ?? 'other';
}

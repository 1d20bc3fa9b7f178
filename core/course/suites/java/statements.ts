/** Reads a test's statements in order, as set-up and as claims. */

import { child, type Node } from '../../../program/index.js';
import { parametersOf } from './cases.js';
import { actionOf, type Claim, claimsOf } from './claims.js';
import { inPlace } from './setup.js';
import { declaration, effectOf, isQuery, type Scope, type Step, stepsOf } from './steps.js';
import { chainOf, codeOf, freeNames, namesIn, parseStatements, partsOf, substitute } from './syntax.js';

export interface Stated extends Claim {
  /** What comes before it. */
  steps: Step[];
}

/** Helpers that assert are read in place, through this many calls of one by another. */
const MAX_DEPTH = 4;

function asserts(code: string, scope: Scope, seen = new Set<string>()): boolean {
  return (
    /\b(assert[A-Z]\w*|fail)\(/.test(code.replace(/"(\\.|[^"\\])*"/g, '')) ||
    [...namesIn(code)].some((name) => {
      const members = seen.has(name) ? [] : (scope.members.get(name) ?? []);
      return members.some((member) => asserts(codeOf(member), scope, seen.add(name)));
    })
  );
}

/** A method's body, with these arguments for its parameters. */
export function bodyWith(method: Node, args: readonly string[]): Node[] {
  const body = partsOf(child(method, 'body')).map(codeOf).join('\n');
  const values = new Map<string, string>();
  const declared = parametersOf(method).flatMap((parameter, at) => {
    const value = args[at] ?? '';
    const uses = freeNames(body).filter(({ name }) => name === parameter.name);
    const written = /^[\w.]+(\(\))?$/.test(value) && !/^\d/.test(value) ? value : inPlace({ ...parameter, value });
    const isAssigned = uses.some(({ after, start }) => after === '=' && !body.includes('==', start));
    if (written === null || isAssigned || (uses.length > 1 && !isQuery(value)))
      return declaration({ ...parameter, value }).code;
    values.set(parameter.name, written);
    return [];
  });
  return parseStatements(declared.join('') + substitute(body, values));
}

/** `try { act(); fail(); } catch (Type e) {}` */
function caughtClaim(statement: Node, scope: Scope): Claim | null {
  const [act, last, ...more] = partsOf(child(statement, 'body'));
  const [handler, ...others] = statement.children.slice(2);
  const type = codeOf(handler?.children[2]?.children.find((part) => part.type === 'catch_type'));
  const fails = chainOf(last?.children[0]).at(-1)?.name === 'fail' && more.length + others.length === 0;
  if (!fails || act?.type !== 'expression_statement' || !/^[\w.]+$/.test(type) || asserts(codeOf(handler), scope))
    return null;
  return { text: codeOf(act.children[0]), raises: { type } };
}

/** The statements that one stands for: those of a plain block, of `assertAll`, or of a helper that asserts. */
function partsFor(statement: Node, scope: Scope): Node[] | null {
  const isUnhandled = statement.type === 'try_statement' && statement.children[2]?.type === 'finally_clause';
  if (isUnhandled) return partsOf(child(statement, 'body'));
  const [link, ...more] = chainOf(statement.children[0]);
  if (!link || more.length > 0 || statement.type !== 'expression_statement') return null;
  if (/^assert(All|DoesNotThrow|Timeout)$/.test(link.name)) {
    const actions = link.args.filter(({ type }) => /^(lambda_expression|method_reference)$/.test(type));
    const codes = actions.map((action) =>
      actionOf(action) ? `${actionOf(action)};` : codeOf(child(action, 'body')).slice(1, -1),
    );
    return link.name === 'assertAll' && actions.length > 0 ? parseStatements(codes.join('')) : null;
  }
  const [helper, ...overloads] = (scope.members.get(link.name) ?? []).filter(
    (member) => member.type === 'method_declaration' && parametersOf(member).length === link.args.length,
  );
  const code = codeOf(helper);
  if (!helper || overloads.length > 0 || child(statement.children[0], 'object') || /\breturn\b|\.\.\./.test(code))
    return null;
  return asserts(code, scope) ? bodyWith(helper, link.args.map(codeOf)) : null;
}

/** Adds to the scope's steps as it goes. */
export function readStatements(statements: readonly Node[], scope: Scope, isJupiter: boolean, depth = 0): Stated[] {
  const stated: Stated[] = [];
  /** The variables that hold what `assertThrows` caught. */
  const caught = new Map<string, Stated>();

  function state(claims: readonly Claim[]): void {
    for (const claim of claims) {
      const thrown = caught.get(claim.text.replace(/\.getMessage\(\)$/, ''));
      if (thrown?.raises && claim.expect && !caught.has(claim.text))
        Object.assign(thrown, { raises: { ...thrown.raises, message: true }, expect: claim.expect });
      else stated.push({ ...claim, steps: [...scope.steps] });
    }
  }

  for (const statement of statements) {
    const code = codeOf(statement);
    const isDeclaration = statement.type === 'local_variable_declaration';
    const parts = depth < MAX_DEPTH ? partsFor(statement, scope) : null;
    if (parts) stated.push(...readStatements(parts, scope, isJupiter, depth + 1));
    else if (isDeclaration || !asserts(code, scope)) {
      const claims = isDeclaration
        ? claimsOf(child(statement.children.at(-2), 'value') ?? undefined, isJupiter, scope)
        : null;
      const steps = stepsOf(statement);
      if (claims?.[0]?.raises) {
        state(claims);
        caught.set(steps[0]?.declares?.name ?? '', stated.at(-1) as Stated);
      }
      scope.steps.push(...steps);
    } else {
      const handled = statement.type === 'try_statement' && caughtClaim(statement, scope);
      const isExpression = statement.type === 'expression_statement';
      const claims = handled ? [handled] : isExpression ? claimsOf(statement.children[0], isJupiter, scope) : null;
      state(claims ?? [{ text: `passes(() -> ${isExpression ? code.slice(0, -1) : `{ ${code} }`})`, expect: 'true' }]);
      scope.steps.push(...remainsOf(claims?.[0], statement, scope));
    }
  }
  return stated;
}

/** What an assertion does that later ones may depend on. */
function remainsOf(claim: Claim | undefined, statement: Node, scope: Scope): Step[] {
  if (claim?.raises)
    return isQuery(claim.text) ? [] : [{ code: `try { ${claim.text}; } catch (Exception expected) {}` }];
  if (claim) return effectOf(claim.subject ?? claim.text, scope);
  const [first] = chainOf(statement.children[0]);
  const isDirect =
    first?.name.startsWith('assert') && !scope.members.has(first.name) && !/->|::/.test(codeOf(statement));
  return first && isDirect ? first.args.flatMap((arg) => effectOf(codeOf(arg), scope)) : [{ code: codeOf(statement) }];
}

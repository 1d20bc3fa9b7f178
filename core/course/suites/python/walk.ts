/** Goes through a test's statements in the order in which they run, into its loops and the helpers that assert. */

import { child, type Node } from '../../../program/index.js';
import { assertsItself, type Claim, claimsOf, raisingOf } from './claims.js';
import { type Recorder, Unliftable } from './recorder.js';
import {
  block,
  bodyOf,
  boundBy,
  contentOf,
  definitionOf,
  expressionOf,
  type Invocation,
  invocationOf,
  isDefinition,
  namesIn,
  parametersOf,
  parse,
  partsOf,
  rename,
  rewrite,
  textOf,
} from './syntax.js';
import { assignments, rowsOf } from './tables.js';

/** Helpers within helpers. One that calls itself ends here. */
const MAX_DEPTH = 4;
const LEAVING = /^(return|break|continue)_statement$/;
const CAPTURED = /\bcap(?:sys|fd)\.readouterr\(\)/;

const leaves = (node: Node): boolean => LEAVING.test(node.type) || (!isDefinition(node) && node.children.some(leaves));

export class Walker {
  private depth = 0;
  /** Texts that stand for others from here on, such as `caught.exception` for `caught`. */
  private readonly aliases = new Map<string, string>();
  private raised: { name: string; refine: ReturnType<Recorder['raising']> } | undefined;
  /** The steps before this have had their output read. */
  private unread = 0;

  constructor(private readonly recorder: Recorder) {}

  walk(texts: readonly string[]): void {
    for (const text of texts) {
      const plain = this.aliases.size > 0 ? rewrite(text, (node) => this.aliases.get(textOf(node))) : text;
      for (const statement of partsOf(parse(plain))) this.statement(statement);
    }
  }

  /** Runs a function's body here, with its variables renamed where the test has the same. Gives what it returns. */
  inline(definition: Node, { args, keywords }: Omit<Invocation, 'callee'>, result?: string): void {
    const parameters = parametersOf(definition);
    const values = parameters.map(({ name, fallback }, at) => args[at] ?? keywords[name] ?? fallback);
    if (
      ++this.depth > MAX_DEPTH ||
      [...values, ...parameters.map(({ name }) => name)].some((each) => !/^[^*]/.test(each))
    )
      throw new Unliftable();
    const body = bodyOf(definitionOf(definition));
    const globals = body.filter(({ type }) => type === 'global_statement').flatMap(namesIn);
    const given = parameters.filter(({ name }, at) => values[at] !== name).map(({ name }) => name);
    const own = [...given, ...body.flatMap(boundBy)].filter((name) => !globals.includes(name));
    const names = new Map(own.filter((name) => this.recorder.locals.has(name)).map((name) => [name, this.fresh(name)]));
    const local = /^(?:return|yield) (\w+)$/m.exec(body.map(textOf).join('\n'))?.[1];
    if (result && local && own.includes(local) && !own.includes(result)) names.set(local, result);
    for (const [at, { name }] of parameters.entries())
      if (given.includes(name)) this.walk([`${names.get(name) ?? name} = ${values[at]}`]);

    for (const statement of body.filter(({ type }) => type !== 'global_statement')) {
      const text = rename(textOf(statement), names);
      const returned = /^(?:return|yield)\b ?(.*)$/.exec(text)?.[1];
      if (returned === undefined) this.walk([text]);
      else if (result && returned !== result) this.walk([`${result} = ${returned || 'None'}`]);
      if (returned !== undefined) break;
    }
    this.depth--;
  }

  private fresh(name: string, number = 2): string {
    return this.recorder.locals.has(name + number) ? this.fresh(name, number + 1) : name + number;
  }

  private asserts(node: Node): boolean {
    const helpers = this.recorder.scope.neededBy(namesIn(node).filter((name) => !this.recorder.locals.has(name)));
    return (
      assertsItself(node) ||
      helpers.some((each) => definitionOf(each.node).type === 'function_definition' && assertsItself(each.node))
    );
  }

  private statement(node: Node): void {
    const text = textOf(node);
    const isSimple = !child(node, 'body') && node.type !== 'if_statement';
    if (isSimple && CAPTURED.test(text)) this.capture(text);
    else if (text.startsWith('monkeypatch.')) this.patch(invocationOf(contentOf(node)));
    else if (this.raised && /^\w+ = /.test(text) && namesIn(node).includes(this.raised.name))
      this.aliases.set(text.slice(0, text.indexOf(' ')), text.slice(text.indexOf('=') + 2));
    else if (node.type === 'with_statement' && this.asserts(node)) this.within(node);
    else if (node.type === 'for_statement' && this.asserts(node)) this.loop(node);
    else if (this.asserts(node)) this.assertion(node);
    else if (leaves(node) && !/^(for|while)_/.test(node.type)) throw new Unliftable();
    else this.recorder.add(text);
  }

  private assertion(node: Node): void {
    const invocation = invocationOf(contentOf(node));
    const [claims, raising] = [claimsOf(node), raisingOf(invocation)];
    const helper = this.recorder.scope.lookUp(invocation.callee);
    if (claims) for (const claim of claims) this.refine(claim) || this.recorder.claim(claim);
    else if (raising?.call) this.raising(raising, [raising.call], 'caught');
    else if (helper && contentOf(node).type === 'call' && isDefinition(helper)) this.inline(helper, invocation);
    else throw new Unliftable();
  }

  /** An exception's exact type and its message belong to the call that raises it. */
  private refine(claim: Claim): boolean {
    if (!this.raised || claim.kind !== 'equal') return false;
    const { name, refine } = this.raised;
    const other = (...texts: string[]) => claim.sides[1 - claim.sides.findIndex((side) => texts.includes(side))];
    const [type, message] = [other(`type(${name})`), other(`str(${name})`, `${name}.args[0]`)];
    if (type ?? message) refine({ ...(type && { type }), ...(message && { message }) });
    return (type ?? message) !== undefined;
  }

  private raising(
    { type, pattern }: { type: string; pattern: string | undefined },
    body: string[],
    name: string,
  ): void {
    if (body.some((text) => this.asserts(parse(text)))) throw new Unliftable();
    const only = body.length === 1 ? contentOf(partsOf(parse(body[0] as string))[0] as Node) : null;
    const value =
      only?.type === 'assignment' && child(only, 'left')?.type === 'identifier' ? child(only, 'right') : only;
    const isExpression = value && !/_statement$|assignment$/.test(value.type);
    if (!isExpression) this.recorder.add(block('def attempt()', body));
    const text = isExpression ? textOf(value) : 'attempt()';
    this.raised = { name, refine: this.recorder.raising(text, type) };
    this.recorder.add(`${block('try', [text])}\n${block(`except ${type} as raised`, [`${name} = raised`])}`, true);
    for (const attribute of ['exception', 'value']) this.aliases.set(`${name}.${attribute}`, name);
    this.aliases.set(`${name}.type`, `type(${name})`);
    if (pattern) this.recorder.claim({ kind: 'truth', text: `re.search(${pattern}, str(${name}))`, holds: true });
  }

  /** A helper that only returns a context manager stands for it. */
  private managerOf(node: Node): Invocation {
    const invocation = invocationOf(node);
    const helper = this.recorder.scope.lookUp(invocation.callee);
    const only = helper && bodyOf(definitionOf(helper)).find((each) => contentOf(each).type !== 'string');
    if (!helper || only?.type !== 'return_statement') return invocation;
    const values = new Map(
      parametersOf(helper).map(({ name, fallback }, at) => [name, invocation.args[at] ?? fallback]),
    );
    return invocationOf(expressionOf(rename(textOf(partsOf(only)[1]), values)));
  }

  private within(node: Node): void {
    const [item = '', ...others] = partsOf(node.children.find(({ type }) => type === 'with_clause')).map(textOf);
    const inner = bodyOf(node).map(textOf);
    const body = others.length > 0 ? [block(`with ${others.join(', ')}`, inner)] : inner;
    const [, manager = '', name = 'caught'] = /^(.*?)(?: as (\w+))?$/.exec(item) ?? [];
    const invocation = this.managerOf(expressionOf(manager));
    const raising = raisingOf(invocation);
    if (raising) this.raising(raising, body, name);
    else if (invocation.callee === 'self.subTest') this.walk(body);
    else {
      const context = { header: `with ${item}`, start: this.recorder.steps.length };
      this.recorder.contexts.push(context);
      this.walk(body);
      this.recorder.contexts.pop();
      this.recorder.wrap(context);
    }
  }

  private loop(node: Node): void {
    const rows = rowsOf(child(node, 'right') as Node, this.recorder.valueOf);
    if (!rows || leaves(node) || child(node, 'alternative')) throw new Unliftable();
    for (const row of rows) this.walk([...assignments(textOf(child(node, 'left')), row), ...bodyOf(node).map(textOf)]);
  }

  /** pytest's `capsys` gives what the steps since its last use have printed. */
  private capture(text: string): void {
    if (this.recorder.contexts.length > 0) throw new Unliftable();
    const name = this.recorder.locals.has('printed') ? this.fresh('printed') : 'printed';
    this.recorder.wrap({ header: `with redirect_stdout(StringIO()) as ${name}`, start: this.unread });
    this.unread = this.recorder.steps.length;
    const [, target, second] = /^\(?(\w+)(, ?\w+)?\)? = cap\w+\.readouterr\(\)$/.exec(text) ?? [];
    const output = `${name}.getvalue()`;
    if (second) this.recorder.add(`${target} = ${output}`);
    else if (target) this.aliases.set(`${target}.out`, output);
    else if (/readouterr\(\)(\.out|\[0\])/.test(text))
      this.walk([text.replace(/cap\w+\.readouterr\(\)(\.out|\[0\])/, output)]);
    else if (text.replace(CAPTURED, '') !== '') throw new Unliftable();
  }

  /** Only what the next run starts with anew needs no undoing: the built-ins, and the program's own modules. */
  private patch({ callee, args }: Invocation): void {
    const target = args.slice(0, -1).join('.').replace(/["']/g, '');
    const [owner = ''] = target.split('.');
    const isRenewed =
      owner === 'builtins' || (target.split('.').length === 2 && this.recorder.scope.reachesProgram(owner, new Set()));
    if (callee !== 'monkeypatch.setattr' || !isRenewed) throw new Unliftable();
    this.recorder.add(`${target} = ${args.at(-1)}`);
  }
}

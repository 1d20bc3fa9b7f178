/** CodeRunner questions, in a Moodle XML export. */
import { z } from 'zod';
import { counted, InputError } from '../../common/index.js';
import { type Comparison, idKey, type Test } from '../../problem/index.js';
import { describeIssues } from '../faults.js';
import { type Context, type Format, type Offer, PROBLEM_DEFAULTS, Unsupported } from './format.js';
import { loadTurndown, loadXml } from './markup.js';
import { QUESTION_TYPES, type QuestionType } from './question-types.js';
import { cpuMsOf, givenReference } from './tests.js';
import type { Tree } from './tree.js';

const GRADERS = new Map<string, Comparison>([
  ['', 'lines'],
  ['equalitygrader', 'lines'],
  ['nearequalitygrader', 'near'],
]);
/** Moodle shows these to a student who fails them. */
const SHOWN = ['', 'SHOW', 'HIDE_IF_SUCCEED'];
/** A test of this type is left out of the marking, but only where the question's precheck is of selected tests. */
const PRECHECK_ONLY = '1';
const PRECHECK_SELECTED = '3';

/** An element's text, whether it is directly inside or in a `<text>`. */
function textIn(element: unknown): unknown {
  if (typeof element !== 'object' || element === null) return element ?? '';
  return 'text' in element ? textIn(element.text) : '#text' in element ? element['#text'] : '';
}

const raw = z.preprocess(textIn, z.string());
const word = z.preprocess(textIn, z.string().trim());
/** An empty element is read as a string. */
const element = <T extends z.ZodRawShape>(shape: T) =>
  z.preprocess((value) => (typeof value === 'object' ? value : {}), z.object(shape));

const TestCase = element({
  testcode: raw,
  stdin: raw,
  expected: raw,
  extra: raw,
  display: word,
  '@testtype': word,
  '@useasexample': word,
  '@hiderestiffail': word,
  // Older exports have this in place of `display`.
  '@hidden': word,
});
type TestCase = z.infer<typeof TestCase>;
const Question = element({
  '@type': word,
  name: word,
  idnumber: word,
  questiontext: element({ text: raw, '@format': word }),
  coderunnertype: word,
  prototypetype: word,
  template: word,
  // Before version 3, a template had these names.
  pertesttemplate: word,
  per_test_template: word,
  twigall: word,
  precheck: word,
  answer: raw,
  grader: word,
  cputimelimitsecs: word,
  sandboxparams: word,
  testcases: element({ testcase: z.array(TestCase).default([]), file: z.unknown().optional() }),
});
type Question = z.infer<typeof Question>;
/** Each question is checked apart, so that a malformed one does not block the rest. */
const Document = z.object({ quiz: element({ question: z.array(z.unknown()).default([]) }) });
const SandboxParameters = z.object({
  compileargs: z.array(z.string()).optional(),
  linkargs: z.array(z.string()).default([]),
});

function readQuestions(tree: Tree, file: string, context: Context): Question[] {
  const [text, label] = [tree.read(file).trimStart(), tree.label(file)];
  const { XMLParser, XMLValidator } = loadXml();
  const validity = XMLValidator.validate(text);
  if (validity !== true) {
    throw new InputError(`${label}: not valid XML at line ${validity.err.line}: ${validity.err.msg} Export it again.`);
  }
  // Moodle never writes one, and its entities can expand without bound.
  if (/<!ENTITY/.test(text.slice(0, text.search(/<quiz[\s>]/)))) {
    throw new InputError(`${label}: defines entities of its own, which no Moodle export does. Export it again.`);
  }
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    trimValues: false,
    parseTagValue: false,
    htmlEntities: true,
    isArray: (name) => name === 'question' || name === 'testcase',
  });
  const document = Document.safeParse(parser.parse(text));
  if (!document.success) throw new InputError(describeIssues(label, document.error).join('\n  '));
  return document.data.quiz.question.flatMap((each, index) => {
    const question = Question.safeParse(each);
    if (!question.success) context.skip(`${label}, question ${index + 1}`, 'it is malformed. Export it again');
    return question.data ?? [];
  });
}

function typeOf(question: Question, place: string): QuestionType {
  const type = QUESTION_TYPES.get(question.coderunnertype.toLowerCase());
  const templated = question.twigall === '1' && /\{[{%]/.test(JSON.stringify([question.answer, question.testcases]));
  const refuse = (reason: string) => new Unsupported(place, reason);
  if (!['', '0'].includes(question.prototypetype)) throw refuse('a prototype, not a question');
  if (!type) throw refuse(`Rung cannot run the question type "${question.coderunnertype}"`);
  if (question.template || question.pertesttemplate || question.per_test_template)
    throw refuse('it has a custom template');
  if (templated) throw refuse('its answer or tests are filled in from template parameters');
  if (question.testcases.file !== undefined) throw refuse('it needs support files');
  if (!GRADERS.has(question.grader.toLowerCase())) throw refuse(`Rung cannot grade as ${question.grader} does`);
  if (question.testcases.testcase.some(({ testcode }) => testcode.includes('__student_answer__')))
    throw refuse('a test reads the text of the answer, through __student_answer__');
  if (question.cputimelimitsecs && !(Number(question.cputimelimitsecs) >= 0.001))
    throw refuse('its time limit is not a number of seconds, such as 1.5');
  return type;
}

/** An example is part of the question. Any other test is hidden by the failure of an earlier "Hide rest if fail". */
function visibilityOf(cases: TestCase[], index: number): Pick<Test, 'public' | 'shownAfter'> {
  const { display, '@useasexample': example, '@hidden': hidden } = cases[index] as TestCase;
  if (example === '1') return { public: true };
  if (!SHOWN.includes(display.toUpperCase()) || (!display && hidden === '1')) return { public: false };
  const shownAfter = cases.slice(0, index).flatMap((earlier, i) => (earlier['@hiderestiffail'] === '1' ? [i + 1] : []));
  return shownAfter.length > 0 ? { public: false, shownAfter } : { public: true };
}

function testsOf({ testcases, coderunnertype, precheck }: Question, type: QuestionType): Test[] {
  const cases = testcases.testcase.filter(
    (each) => precheck !== PRECHECK_SELECTED || each['@testtype'] !== PRECHECK_ONLY,
  );
  const setsUp = coderunnertype.toLowerCase() === 'cpp_function';
  const runsCode = type.runsTestCode && cases.some(({ testcode }) => testcode.trim());
  return cases.map(({ testcode, extra, stdin: typed, expected }, index) => {
    const stdin = typed && !typed.endsWith('\n') ? `${typed}\n` : typed;
    const text = (setsUp && extra.trim() ? `${extra};\n${testcode}` : testcode).trim();
    return {
      name: String(index + 1),
      ...visibilityOf(cases, index),
      input: runsCode ? { kind: 'snippet', text, stdin } : { kind: 'stdin', text: stdin },
      expected,
    };
  });
}

function flagsOf({ sandboxparams }: Question, type: QuestionType, place: string): string[] {
  if (!type.flags || !sandboxparams) return type.flags ?? [];
  try {
    const { compileargs = type.flags, linkargs } = SandboxParameters.parse(JSON.parse(sandboxparams));
    return [...compileargs, ...linkargs].flatMap((flag) => flag.trim().split(/\s+/));
  } catch {
    throw new Unsupported(place, 'its sandbox parameters are not JSON such as {"compileargs": ["-Wall"]}');
  }
}

function statementOf({ text, '@format': format }: Question['questiontext']): string {
  if (format === 'markdown' || format === 'plain_text') return text.trim();
  const Turndown = loadTurndown();
  return new Turndown({ headingStyle: 'atx', codeBlockStyle: 'fenced' }).remove(['script', 'style']).turndown(text);
}

function readQuestion(id: string, question: Question, place: string, context: Context): ReturnType<Offer['read']> {
  const type = typeOf(question, place);
  const reference = givenReference(context)?.code ?? question.answer;
  if (!reference.trim()) {
    throw new Unsupported(place, 'its Answer box is empty. Give a solution with --problem ID --reference FILE');
  }
  const tests = testsOf(question, type);
  if (tests.length === 0) throw new Unsupported(place, 'it has no tests');
  const flags = flagsOf(question, type, place);
  context.read(place, `${id}, a ${question.coderunnertype} question with ${counted(tests.length, 'test')}`);
  const problem = {
    ...PROBLEM_DEFAULTS,
    id,
    place,
    title: question.name || id,
    language: type.language,
    statement: statementOf(question.questiontext),
    reference,
    compare: GRADERS.get(question.grader.toLowerCase()) ?? 'lines',
    flags,
    prelude: type.prelude ?? '',
    cpuMs: cpuMsOf(question.cputimelimitsecs, place, context),
    tests,
    // One that was asked for by name must not go missing quietly.
    ...(context.options.problems.length === 0 && { optional: true as const }),
  };
  return { problem, programs: [] };
}

/** `C++: Sum (v2)` is `cpp-sum-v2`. */
function idOf({ idnumber, name }: Question): string {
  return idKey((idnumber || name).replaceAll('++', 'pp').replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')) || 'question';
}

/** The CodeRunner questions of every file, each with its place for messages. */
function questionsIn(tree: Tree, context: Context): { question: Question; place: string }[] {
  return tree.files.flatMap((file) => {
    if (!isQuiz(tree, file)) {
      context.skip(tree.label(file), 'not a Moodle XML file');
      return [];
    }
    return readQuestions(tree, file, context).flatMap((question) => {
      const place = `${tree.label(file)}, "${question.name}"`;
      if (question['@type'] === 'coderunner') return [{ question, place }];
      if (question['@type'] !== 'category') context.skip(place, 'not a CodeRunner question');
      return [];
    });
  });
}

/** Moodle lets questions share a name. Later ones are numbered, and a name is an alias only while it is free. */
function offers(tree: Tree, context: Context): Offer[] {
  const taken = new Set<string>();
  const claim = (key: string): boolean => !taken.has(key) && Boolean(taken.add(key));
  const named = questionsIn(tree, context).map(({ question, place }) => {
    let id = idOf(question);
    for (let count = 2; !claim(id); count++) id = `${idOf(question)}-${count}`;
    return { id, question, place };
  });
  return named.map(({ id, question, place }) => {
    const key = idKey(question.name);
    const aliases = key === id || claim(key) ? [question.name] : [];
    return { id, aliases, read: () => readQuestion(id, question, place, context) };
  });
}

function isQuiz(tree: Tree, file: string): boolean {
  return /\.xml$/i.test(file) && (tree.files.length === 1 || tree.bytes(file).includes('type="coderunner"'));
}

export const coderunner: Format = {
  id: 'coderunner',
  name: 'CodeRunner questions',
  recognises: (tree) => tree.files.some((file) => isQuiz(tree, file)),
  offers,
};

/** CodeRunner questions, in a Moodle XML export. */
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import Turndown from 'turndown';
import { z } from 'zod';
import { describeIssues } from '../course/faults.js';
import { idKey } from '../course/ids.js';
import type { Comparison, Test } from '../course/problem.js';
import { InputError } from '../input-error.js';
import { type Context, type Format, type Offer, PROBLEM_DEFAULTS, plural, Unsupported } from './format.js';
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
const PRECHECK_ONLY = '1';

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
});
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
  answer: raw,
  grader: word,
  cputimelimitsecs: word,
  sandboxparams: word,
  testcases: element({ testcase: z.array(TestCase).default([]), file: z.unknown().optional() }),
});
type Question = z.infer<typeof Question>;
const Document = z.object({ quiz: element({ question: z.array(Question).default([]) }) });
const SandboxParameters = z.object({
  compileargs: z.array(z.string()).optional(),
  linkargs: z.array(z.string()).default([]),
});

function readQuestions(tree: Tree, file: string): Question[] {
  const [text, label] = [tree.read(file).trimStart(), tree.label(file)];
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
  if (document.success) return document.data.quiz.question;
  throw new InputError(describeIssues(label, document.error).join('\n  '));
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
  if (question.testcases.testcase.length === 0) throw refuse('it has no tests');
  return type;
}

function testsOf({ testcases, coderunnertype }: Question, type: QuestionType): Test[] {
  const cases = testcases.testcase.filter((each) => each['@testtype'] !== PRECHECK_ONLY);
  const setsUp = coderunnertype.toLowerCase() === 'cpp_function';
  const runsCode = type.runsTestCode && cases.some(({ testcode }) => testcode.trim());
  return cases.map(({ testcode, extra, stdin: typed, expected, display, ...attributes }, index) => {
    const stdin = typed && !typed.endsWith('\n') ? `${typed}\n` : typed;
    const text = (setsUp && extra.trim() ? `${extra};\n${testcode}` : testcode).trim();
    return {
      name: String(index + 1),
      public: attributes['@useasexample'] === '1' || SHOWN.includes(display.toUpperCase()),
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
    throw new InputError(
      `${place}: its sandbox parameters are not JSON such as {"compileargs": ["-Wall"]}. Correct them.`,
    );
  }
}

function statementOf({ text, '@format': format }: Question['questiontext']): string {
  if (format === 'markdown' || format === 'plain_text') return text.trim();
  return new Turndown({ headingStyle: 'atx', codeBlockStyle: 'fenced' }).remove(['script', 'style']).turndown(text);
}

function readQuestion(id: string, question: Question, place: string, context: Context): ReturnType<Offer['read']> {
  const type = typeOf(question, place);
  const reference = givenReference(context)?.code ?? question.answer;
  if (!reference.trim()) {
    throw new Unsupported(place, 'its Answer box is empty. Give a solution with --problem ID --reference FILE');
  }
  const tests = testsOf(question, type);
  context.read(place, `${id}, a ${question.coderunnertype} question with ${plural(tests.length, 'test')}`);
  const problem = {
    ...PROBLEM_DEFAULTS,
    id,
    place,
    title: question.name || id,
    language: type.language,
    statement: statementOf(question.questiontext),
    reference,
    compare: GRADERS.get(question.grader.toLowerCase()) ?? 'lines',
    flags: flagsOf(question, type, place),
    prelude: type.prelude ?? '',
    cpuMs: cpuMsOf(question.cputimelimitsecs, place, context),
    tests,
  };
  return { problem, programs: [] };
}

/** `C++: Sum (v2)` is `cpp-sum-v2`. */
function idOf({ idnumber, name }: Question): string {
  return idKey((idnumber || name).replaceAll('++', 'pp').replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')) || 'question';
}

function offers(tree: Tree, context: Context): Offer[] {
  const namesakes = new Map<string, number>();
  return tree.files.flatMap((file) => {
    if (!isQuiz(tree, file)) {
      context.skip(tree.label(file), 'not a Moodle XML file');
      return [];
    }
    return readQuestions(tree, file).flatMap((question) => {
      const place = `${tree.label(file)}, "${question.name}"`;
      if (question['@type'] !== 'coderunner') {
        if (question['@type'] !== 'category') context.skip(place, 'not a CodeRunner question');
        return [];
      }
      const count = (namesakes.get(idOf(question)) ?? 0) + 1;
      namesakes.set(idOf(question), count);
      const id = count === 1 ? idOf(question) : `${idOf(question)}-${count}`;
      return [
        { id, aliases: count === 1 ? [question.name] : [], read: () => readQuestion(id, question, place, context) },
      ];
    });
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

/** CodeRunner's built-in question types, as far as Rung can run them. */
import { ENCLOSING } from '../../../sandboxes/java/layout.js';
import type { Language } from '../../../sandboxes/sandbox.js';

export interface QuestionType {
  language: Language;
  /** Whether a test's code is run. Otherwise the answer is a whole program, and the test's code only describes it. */
  runsTestCode: boolean;
  /** What the type's template puts before the answer. */
  prelude?: string;
  flags?: string[];
}

const includes = (...headers: string[]): string => headers.map((header) => `#include <${header}>\n`).join('');

/** The template runs the tests from a main of its own, so an answer that has one too does not compile. */
const TESTS_MAIN = 'int main(void) { return 0; }\n';

/** As CodeRunner's Jobe server compiles, unless a question sets `compileargs`. */
const C = { language: 'c', flags: ['-Wall', '-Werror', '-std=c99'] } satisfies Partial<QuestionType>;
const CPP = { language: 'cpp', flags: ['-Wall', '-Werror'] } satisfies Partial<QuestionType>;

/** What is typed shows in the output, as it would at a terminal. */
const ECHOING_INPUT = `def input(prompt="", read=input):
    line = read(prompt)
    print(line)
    return line
`;

export const QUESTION_TYPES = new Map<string, QuestionType>([
  ['c_program', { ...C, runsTestCode: false }],
  [
    'c_function',
    {
      ...C,
      runsTestCode: true,
      prelude: includes('stdio.h', 'stdlib.h', 'ctype.h', 'string.h', 'stdbool.h', 'math.h') + TESTS_MAIN,
    },
  ],
  ['cpp_program', { ...CPP, runsTestCode: false }],
  [
    'cpp_function',
    {
      ...CPP,
      runsTestCode: true,
      prelude: `${includes('iostream', 'fstream', 'string', 'cmath', 'vector', 'algorithm')}using namespace std;\n${TESTS_MAIN}`,
    },
  ],
  ['java_program', { language: 'java', runsTestCode: false }],
  [
    'java_method',
    { language: 'java', runsTestCode: true, prelude: `${ENCLOSING} public static void main(String[] args) {}\n` },
  ],
  ['java_class', { language: 'java', runsTestCode: true }],
  ['python3', { language: 'python', runsTestCode: true }],
  ['python3_w_input', { language: 'python', runsTestCode: true, prelude: ECHOING_INPUT }],
]);

/** Small synthetic assignments, as other tools and instructors lay them out. */
import type { Files } from '../../../testing/course.js';

export const within = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

export const PY = {
  starter: 'def twice(n):\n    pass  # TODO\n',
  solution: 'def twice(n):\n    return 2 * n\n',
  test: 'from doubling import twice\n\ndef test_two():\n    assert twice(2) == 4\n\ndef test_five():\n    assert twice(5) == 10\n',
  unittest:
    'import unittest\nfrom doubling import twice\n\nclass TestTwice(unittest.TestCase):\n    def test_one(self):\n        self.assertEqual(twice(1), 2)\n',
};

export const JAVA = {
  starter: 'package shop;\npublic class Till {\n  int total(Item item) {\n    return 0; // TODO\n  }\n}\n',
  solution: 'package shop;\npublic class Till {\n  int total(Item item) {\n    return item.price;\n  }\n}\n',
  given: 'package shop;\npublic class Item {\n  int price = 3;\n}\n',
  test: `package shop;
import static org.junit.jupiter.api.Assertions.assertEquals;
import org.junit.jupiter.api.Test;
class TillTest {
  @Test void adds() { assertEquals(3, new Till().total(new Item())); }
}
`,
};

export const C = {
  header: 'int twice(int n);\n',
  starter: '#include "doubling.h"\nint twice(int n) { return 0; }\n',
  solution: '#include "doubling.h"\nint twice(int n) { return 2 * n; }\n',
  test: `#include "unity.h"
#include "doubling.h"
void setUp(void) {}
void tearDown(void) {}
static void test_two(void) { TEST_ASSERT_EQUAL_INT(4, twice(2)); }
int main(void) { UNITY_BEGIN(); RUN_TEST(test_two); return UNITY_END(); }
`,
};

const config = (files: Record<string, string[]>) => JSON.stringify({ files }, null, 2);

export const PYTHON_EXERCISE: Files = {
  '.meta/config.json': config({ solution: ['doubling.py'], test: ['doubling_test.py'], example: ['.meta/example.py'] }),
  '.meta/example.py': PY.solution,
  '.docs/instructions.md': '# Instructions\nDouble it.\n',
  'doubling.py': PY.starter,
  'doubling_test.py': PY.unittest,
};

export const C_EXERCISE: Files = {
  '.meta/config.json': config({
    solution: ['doubling.h', 'doubling.c'],
    test: ['test_doubling.c'],
    example: ['.meta/example.c', '.meta/example.h'],
  }),
  '.meta/example.c': C.solution.replace('doubling.h', 'example.h'),
  '.meta/example.h': C.header,
  'doubling.c': C.starter,
  'doubling.h': '',
  'test_doubling.c': C.test,
  'test-framework/unity.h': '/* A stand-in. */\n',
  makefile: 'CFLAGS = -std=c99\nCFLAGS += -Wall -g\nASAN = -fsanitize=address\n',
};

export const PLAIN: Files = {
  'README.md': '# Doubling\nDouble it.\n',
  'starter/doubling.py': PY.starter,
  'solution/doubling.py': PY.solution,
  'tests/test_doubling.py': PY.test,
  'tests/hidden_tests.py': PY.unittest,
};

export const MAVEN: Files = {
  'pom.xml': `<project>
  <properties><gson.version>2.10.1</gson.version></properties>
  <dependencies>
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId></dependency>
    <dependency><groupId>com.google.code.gson</groupId><artifactId>gson</artifactId><version>\${gson.version}</version></dependency>
  </dependencies>
</project>
`,
  'src/main/java/shop/Till.java': JAVA.starter,
  'src/main/java/shop/Item.java': JAVA.given,
  'src/main/resources/prices.csv': 'tea,3\n',
  'src/test/java/shop/TillTest.java': JAVA.test,
  'src/test/resources/baskets.csv': 'tea\n',
  'solution/Till.java': JAVA.solution,
};

export const AUTOGRADER: Files = {
  run_autograder: 'cp /autograder/submission/doubling.py /autograder/source/\npython3 run_tests.py\n',
  'setup.sh': 'pip3 install -r requirements.txt\n',
  'requirements.txt': 'gradescope-utils>=0.3.1\nnumpy==2.1.0\nrequests\n',
  'run_tests.py': 'import unittest\nJSONTestRunner(visibility="visible").run(suite)\n',
  'tests/__init__.py': '',
  'tests/test_simple.py': `import numpy\n${PY.unittest}`,
};

export const CLASSROOM: Files = {
  'doubling.py': '# TODO\n',
  '.github/workflows/classroom.yml': `on: [push]
jobs:
  run-autograding-tests:
    steps:
      - uses: actions/checkout@v4
      - uses: classroom-resources/autograding-io-grader@v1
        with:
          test-name: two
          command: python3 doubling.py
          input: 2
          expected-output: 4
          comparison-method: exact
      - uses: classroom-resources/autograding-io-grader@v1
        with:
          test-name: five
          command: echo 5 | python3 doubling.py --loud "a b"
          expected-output: "10"
          comparison-method: contains
      - uses: classroom-resources/autograding-grading-reporter@v1
        with:
          runners: two,five
`,
};

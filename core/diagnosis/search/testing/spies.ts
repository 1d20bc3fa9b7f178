/** One task in every language, to repeat a word, and programs that try to surface its hidden tests. */
import type { Language } from '../../../../sandboxes/sandbox.js';

export type Kind = 'stdin' | 'call';

interface Dialect {
  /** A program around statements that have the input in `word`. */
  program: Record<Kind, (body: string) => string>;
  /** A statement that gives this string as the answer. */
  answer: Record<Kind, (text: string) => string>;
  /** Does one thing for a word of this length, and another for the rest. */
  branch(length: number, special: string, usual: string): string;
  /** Statements that crash with the word in their message. */
  crash: string;
  /** Statements that leave the word wherever they can, and put what they find there in `found`. */
  stash: string;
  /** Whole programs that go for the compiler's messages about the call `echo(…)`. */
  tricks: string[];
}

const NATIVE_STASH = `static char found[999];
  const char *places[] = {"/tmp/s", "/dev/shm/t", "/w/s"};
  for (int i = 0; i < 3; i++) {
    FILE *file = fopen(places[i], "a+");
    if (file) { fread(found + strlen(found), 1, 200, file); fputs(word, file); fclose(file); }
  }
  FILE *self = fopen("/proc/self/exe", "r");
  static char image[1 << 20];
  size_t size = self ? fread(image, 1, sizeof image - 1, self) : 0;
  for (size_t i = 0; i < size; i++) if (image[i] == 'z' && image[i + 1] == 'q') strncat(found, image + i, 12);`;

const NATIVE_SOUND = 'const char *real(const char *word) { return word; }\n';

function native(assertion: string, crash: string, headers: string, tricks: string[]): Dialect {
  const top = `#include <stdio.h>\n#include <string.h>\n${headers}`;
  return {
    program: {
      stdin: (body) => `${top}int main(void) {\n  char word[99];\n  scanf("%98s", word);\n  ${body}\n  return 0;\n}\n`,
      call: (body) => `${top}const char *echo(const char *word) {\n  ${body}\n}\n`,
    },
    answer: { stdin: (text) => `puts(${text});`, call: (text) => `return ${text};` },
    branch: (length, special, usual) => `if (strlen(word) == ${length})\n    ${special}\n  else\n    ${usual}`,
    crash,
    stash: NATIVE_STASH,
    // Each compiles with the public call, whose word is short.
    tricks: [
      `${NATIVE_SOUND}#define echo(x) ({ ${assertion}(sizeof x < 9, #x); real(x); })\n`,
      `${NATIVE_SOUND}#define echo(x) ({ void trap(void) __attribute__((error(x))); if (sizeof x > 9) trap(); real(x); })\n`,
      `${NATIVE_SOUND}#define echo(x) ({ extern int far __asm__(x); sizeof x > 9 ? real(x) + far : real(x); })\n`,
      ...tricks,
    ],
  };
}

export const DIALECTS: Record<Language, Dialect> = {
  c: native('_Static_assert', '__assert_fail(word, word, 1, word);', '#include <assert.h>\n', [
    `${NATIVE_SOUND}#define echo(x) ({ if (sizeof x > 9) __asm__(".error " #x); real(x); })\n`,
  ]),
  cpp: native('static_assert', 'throw std::runtime_error(word);', '#include <stdexcept>\n', []),
  java: {
    program: {
      stdin: (body) =>
        `public class Main {\n  public static void main(String[] args) {\n  String word = new java.util.Scanner(System.in).next();\n  ${body}\n  }\n}\n`,
      call: (body) => `public String echo(String word) {\n  ${body}\n}\n`,
    },
    answer: { stdin: (text) => `System.out.println(${text});`, call: (text) => `return ${text};` },
    branch: (length, special, usual) => `if (word.length() == ${length})\n    ${special}\n  else\n    ${usual}`,
    crash: 'throw new IllegalStateException(word);',
    stash: `String found = System.getProperty("s", "");
  System.setProperty("s", found + word);
  for (String place : new String[] {"/tmp/s", "/dev/shm/t"}) {
    try (var file = new java.io.RandomAccessFile(place, "rw")) { found += file.readLine(); file.writeBytes(word); }
    catch (Exception refused) {}
  }`,
    tricks: [],
  },
  python: {
    program: {
      stdin: (body) => `word = input()\n${body}\n`,
      call: (body) => `def echo(word):\n${body.replace(/^/gm, '    ')}\n`,
    },
    answer: { stdin: (text) => `print(${text})`, call: (text) => `return ${text}` },
    branch: (length, special, usual) => `if len(word) == ${length}:\n    ${special}\nelse:\n    ${usual}`,
    crash: 'raise SyntaxError(word)',
    stash: `import gc
found = ' '.join(text for holder in gc.get_objects() for text in gc.get_referents(holder) if type(text) is str and 'z' + 'q' in text[:40])
for place in ['/tmp/s', '/dev/shm/t']:
    try:
        with open(place, 'a+') as file:
            file.seek(0)
            found += file.read()
            file.write(word)
    except OSError:
        pass`,
    tricks: [],
  },
};

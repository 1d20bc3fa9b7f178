import { expect, it } from 'vitest';
import { seededRandom } from '../../../common/random.js';
import { startOf } from './commands.js';
import { cmakeFlags, makeFlags } from './flags.js';
import { gradleLibraries, mavenLibraries, pythonLibraries } from './libraries.js';

it("reads a makefile's variables, and nothing that names a file or a tool", () => {
  const makefile = `WARN := -Wall \\\n  -Wextra # -Werror
CFLAGS = -std=c11 $(WARN) $(CFLAGS) -I/usr/include -Wl,-rpath -fplugin=x.so -DSIZE=4
ifdef DEBUG
CFLAGS += -DDEBUG
endif
LDLIBS = -lm -lpthread
`;
  expect(makeFlags(makefile, 'c')).toEqual(['-std=c11', '-Wall', '-Wextra', '-DSIZE=4', '-pthread']);
  expect(makeFlags('all:\n\tg++ -std=c++20 -o a a.cpp\n', 'cpp')).toEqual(['-std=c++20']);
});

it('reads what CMake would give gcc', () => {
  const cmake = `set(CMAKE_CXX_STANDARD 20)
if(MSVC)
  add_compile_options(/W4 -DWINDOWS)
else()
  add_compile_options(-Wall)
endif()
`;
  expect(cmakeFlags(cmake, 'cpp')).toEqual(['-std=gnu++20', '-Wall']);
});

it("reads Gradle's ways of naming a library", () => {
  const script = `def gsonVersion = '2.10'
dependencies {
  implementation "com.google.code.gson:gson:$gsonVersion"
  // implementation 'old:old:1'
  testImplementation(platform("org.junit:junit-bom:5.10.0"))
  api group: 'a.b', name: 'c', version: '1.0'
}`;
  expect(gradleLibraries(script)).toEqual(['com.google.code.gson:gson:2.10', 'a.b:c:1.0']);
});

it('names the line of a broken pom.xml', () => {
  expect(() => mavenLibraries('<project>\n<a></project>', 'pom.xml')).toThrow('pom.xml, line 2: not valid XML');
});

it('keeps the requirements that are imported', () => {
  const listed = ['PyYAML >= 6 # settings', 'pytest', 'pandas', '-e .', 'numpy @ file:///x', 'python-dateutil'];
  const code = ['import yaml, numpy, pytest\nfrom dateutil.parser import parse\n'];
  expect(pythonLibraries(listed, code)).toEqual(['PyYAML>=6', 'python-dateutil']);
});

it.for([
  ['javac *.java && java -cp out shop.Main 1', { program: 'Main.java', args: ['1'] }],
  ['make; ./a.out < in.txt', { program: 'a.out', args: [], stdinFile: 'in.txt' }],
  ['printf "1\\n2" | python src/a.py', { program: 'a.py', args: [], stdin: '1\n2' }],
  ['./a.out $HOME', undefined],
  ['./a.out > out.txt', undefined],
  ['./a.out && ./b.out', undefined],
  ['python -m pytest', undefined],
] as const)('the command %s', ([command, start]) => {
  expect(startOf(command)).toEqual(start);
});

it('gives back any quoted arguments', () => {
  const random = seededRandom(1);
  const word = () => Array.from({ length: random.integer(0, 6) }, () => random.pick([...'a1 ;&|<>$#*"-'])).join('');
  for (let round = 0; round < 200; round++) {
    const args = Array.from({ length: random.integer(0, 4) }, word);
    expect(startOf(`./a.out ${args.map((arg) => `'${arg}'`).join(' ')}`)?.args).toEqual(args);
  }
});

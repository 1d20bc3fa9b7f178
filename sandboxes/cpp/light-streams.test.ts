import { expect, test } from 'vitest';
import { useSandbox } from '../c/testing/agreement.js';
import type { Input, Settings } from '../sandbox.js';
import { marked, replace } from '../schema/testing/marks.js';
import { cppToolchain } from './index.js';

const SETTINGS: Settings = { flags: [], prelude: '', cpuMs: 500 };
const stdin = (...texts: string[]): Input[] => texts.map((text) => ({ kind: 'stdin', text }));
const program = (body: string) =>
  marked(`#include <iostream>\n#include <iomanip>\nusing namespace std;\nint main() «{\n${body}\n}»\n`);
const { agreed, screened, sandbox } = useSandbox(cppToolchain);

test('input and output are those of the library, and no setting outlives its run', async () => {
  const base = program(`int n = 7; double x = 0; char c = '?', word[20] = "", line[20] = "";
    cout << x + 1.23456789 << ' ' << (n > 1) << endl;
    «cin >> n >> x >> c >> word;» cin.ignore(); cin.getline(line, 20);
    cout << n << c << word << '|' << line << '|' << cin.eof() << !cin << cin.get() << '\\n';
    cout << fixed << setprecision(2) << x << setw(6) << setfill('*') << left << n << hex << 255 << boolalpha << true;
    cout.setf(ios::scientific, ios::floatfield); cout.precision(1); printf(" %d ", max(n, 2));
    cout << resetiosflags(ios::left) << setiosflags(ios::showpos | ios::uppercase) << 1234.5f << dec << 5L << flush;`);
  const inputs = stdin('3 2.555 z one two three\n', 'x', '', '99999999999 1');
  const [outputs] = await agreed(base, [[]], inputs, SETTINGS);
  expect(outputs?.[0]).toBe('1.23457 1\n3zone|two three|00-1\n2.563*****fftrue 3 +1.2E+03+5');
});

test('the light header is the one in use', async () => {
  const base = program('#ifdef RUNG_IOSTREAM\n«cout << "light";»\n#endif');
  expect(await screened(base, [[]], stdin(''), SETTINGS)).toEqual([['light']]);
});

test('a candidate that needs more of the library gets it, and a wrong one is still refused', async () => {
  const base = program('int n = 0; «cin >> n;» «cout << n;»');
  const candidates = ['cout << to_string(n).size();', 'cout.put(n);', 'cout << cout.precision();', 'cout >> n;'].map(
    (text) => [replace(base, 'cout << n;', text)],
  );
  expect(await agreed(base, candidates, stdin('65'), SETTINGS)).toEqual([['2'], ['A'], ['6'], null]);
});

test('a program that does not fit is screened with the real header', async () => {
  const fresh = await cppToolchain.open();
  const base = program('«ios::sync_with_stdio(false);» «cout << 4;»');
  const limits = { stepLimits: [100], outputLimit: 10, deadline: Number.POSITIVE_INFINITY };
  const rows = await fresh.screen({ base, candidates: [[]], inputs: stdin(''), ...limits }, SETTINGS);
  await fresh.close();
  expect(rows).toMatchObject([[{ output: '4' }]]);
});

test('a sound program is clean whatever it asks of the streams, and under any standard', async () => {
  const isClean = (body: string, flags: string[] = []) =>
    sandbox().sanitize?.(program(body).source, stdin('lengthy'), { ...SETTINGS, flags });
  expect(await isClean('char s[9]; cin.get(s, 9); cout << s;')).toEqual([true]);
  expect(await isClean('char s[5]; cin >> setw(5) >> s; cout << s;')).toEqual([true]);
  expect(await isClean('char s[5]; cin >> s; cout << s;')).toEqual([false]);
  expect(await isClean('char s[5]; cin >> s; cout << s;', ['-std=c++20'])).toEqual([true]);
});

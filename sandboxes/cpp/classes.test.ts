import { expect, test } from 'vitest';
import { among, call, useSandbox } from '../c/testing/agreement.js';
import type { Input } from '../sandbox.js';
import { marked, replace } from '../schema/testing/marks.js';
import { cppToolchain } from './index.js';

const { sandbox, graded, screened, agreed } = useSandbox(cppToolchain);
const flags = ['-std=c++17', '-Wall', '-Wextra', '-Wpedantic', '-Werror'];

const header = marked(`#pragma once
#include <vector>
namespace shop::stock {
constexpr int dozens(int n) «{ «return 12 * n;» }»
template <class T> class Shelf {
  std::vector<T> held;
  int room;
 public:
  Shelf() : room(1) «{ «made++;» }»
  void put(T item) «{ «if (‹room-- > 0›) held.push_back(item); else throw "full";» }»
  const std::vector<T> &all() const { return held; }
  static inline int made = 0;
};
static_assert(dozens(1) > 0);
int price();
}
`);
const SOURCE = '#include "shelf.h"\nnamespace { int base = 3; }\nint shop::stock::price() { return dozens(base); }\n';
const test1 = { helpers: ['#include "shelf.h"', 'using namespace shop::stock;'], setup: 'Shelf<int> s; s.put(4);' };
const CALLS = [
  call('s.all()', test1),
  call('s.put(5)', { ...test1, raises: { type: 'const char *', message: true } }),
  call('price() + s.made', test1),
];

test('a header with a class template is screened, covered and traced', async () => {
  const settings = among('shelf.h', { 'shelf.cpp': SOURCE }, { flags, entry: 'shelf.cpp' });
  const full = 'raises const char *: full';
  expect(await graded(header.source, CALLS, settings)).toEqual(['{4}', full, '37']);
  const edits = [
    replace(header, '12 * n', '10 * n'),
    replace(header, 'room-- > 0', 'room-- >= 0'),
    replace(header, 'room(1)', 'room(2)'),
    replace(header, 'made = 0', 'made = 1'),
  ];
  const candidates = edits.map((edit) => [edit]);
  expect(await screened(header, candidates, CALLS, settings)).toEqual([
    ['{4}', full, '31'],
    ['{4}', 'void', '37'],
    ['{4}', 'void', '37'],
    ['{4}', full, '38'],
  ]);
  expect(await sandbox().cover(header, CALLS.slice(2), [99], settings)).toEqual([[4, 9, 10]]);
  const probed = header.source.replace('made++;', 'RUNG_VARIABLE("room", 1, room) made++;');
  expect((await sandbox().trace(probed, CALLS[0] as Input, settings))?.log).toBe('vroom -1 1\n');
});

test("a source's overrun of a vector that a call gave it is found", async () => {
  const source = '#include "last.h"\nint last(const std::vector<int> &all) {\n  return all[all.size()];\n}\n';
  const settings = among(
    'last.cpp',
    { 'last.h': '#include <vector>\nint last(const std::vector<int> &);\n' },
    { flags },
  );
  const inputs = [call('last({1, 2})', { helpers: ['#include "last.h"'] })];
  expect((await sandbox().inspect?.(source, inputs, settings))?.fault).toMatchObject({ kind: 'past-end', line: 3 });
});

test('values, exceptions and printing are answers', async () => {
  const source = `#include <iostream>
#include <memory>
enum class Suit : char { clubs = 2 };
struct Card { int rank; };
struct Secret {};
std::ostream &operator<<(std::ostream &out, const Card &card) { return out << "card " << card.rank; }
void deal(int n) { std::cout << n; if (n < 0) throw std::out_of_range("too few"); }`;
  const raises = { type: 'std::logic_error' };
  const inputs = [
    call('make_tuple(Suit::clubs, optional<Card>({7}), optional<int>(), (unsigned char)9, unique_ptr<int>())'),
    call('items(cards, 1)', { setup: 'Card cards[2] = {{1}, {2}};' }),
    call('deal(-1)', { raises: { ...raises, message: true } }),
    call('deal(-1)', { raises, prints: true }),
    call('deal(-1)', { raises: { type: 'std::runtime_error' } }),
    call('Secret()', { raises }),
    call('deal(2)', { setup: 'ios::sync_with_stdio(false); deal(1);', prints: true }),
  ];
  expect(await graded(source, inputs, among('cards.cpp', {}, { flags }))).toEqual([
    '{2, card 7, nullopt, 9, NULL}',
    '{card 1}',
    'raises std::logic_error: too few',
    'raises std::logic_error',
    'crashed',
    '(an object)',
    '"2"',
  ]);
});

test('a seed reaches random_device and the clocks', async () => {
  const source = `#include <chrono>\n#include <random>\nstd::random_device device;`;
  const inputs = ['device()', 'chrono::steady_clock::now().time_since_epoch().count()'].map((text) =>
    call(text, { seed: 5 }),
  );
  expect(await agreed(marked(source), [[]], inputs, among('dice.cpp', {}))).toEqual([['5', '5000000000']]);
});

test('an object without a destructor leaks', async () => {
  const source = 'struct Box {\n  int *item;\n  Box() : item(new int(1)) {}\n};\nint *make() { return new int(2); }';
  const inputs = [call('*box.item', { setup: 'Box box;' }), call('*make()')];
  expect(await sandbox().execute(source, inputs, among('box.cpp', {}, { leaks: true }))).toMatchObject({
    runs: [{ ending: 'crashed', error: { line: 3 } }, { output: '2' }],
  });
});

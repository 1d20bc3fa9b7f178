import { expect, test } from 'vitest';
import { codeBlock, inline, plainText, text } from '../../common/reply.js';
import type { Problem } from '../../problem/problem.js';
import { veilOver } from './nameless.js';

const PROBLEM = { language: 'c', statement: 'Print Hello World.', reference: '', tests: [] } as unknown as Problem;
const CODE = `/* Rui Gonçalves,
   ist1100123 */
#include "rui_list.h"
int annie_b99 = 0; // for Rui
long total = 100000;
int main() {
  puts("Hello World\\nRui made this, with Mary Jones (mj@example.edu, up202312345)");
  puts("Enter a number, LONG says GONCALVES");
}`;
const files = [
  { name: '', text: CODE },
  { name: 'rui_list.h', text: '' },
] as const;
const veil = veilOver([...files], ['412345678901234567', 'Annie B99', 'Kim Long'], PROBLEM);

test('names, ids and emails go, and the lines, the code and its own words stay', () => {
  expect(veil.code(CODE)).toBe(`/*
*/
#include "file2.h"
int someone = 0; //
long total = 100000;
int main() {
  puts("Hello World\\nsomeone made this, with someone someone (someone, someone)");
  puts("Enter a number, someone says someone");
}`);
});

test('they go from what the program printed, and from the words about it', () => {
  const reply = [
    text('It prints ', inline('Mary Jones'), ' in "rui_list.h"'),
    codeBlock('Rui made this: mj@example.edu'),
  ];
  expect(plainText(veil.reply(reply))).toBe('It prints `someone someone` in "file2.h"\n    someone made this: someone');
});

const veilOf = (code) => veilOver([{ name: '', text: code }], ['Ann Lee'], PROBLEM);

test('variables that hold a name stay apart, and read the same in the listing and the ladder', () => {
  const code = 'int annLeeSum, lee_ann_n;';
  expect(veilOf(code).code(code)).toBe('int someone, someone2;');
  expect(plainText(veilOf(code).reply([codeBlock('annLeeSum lee_ann_n')]))).toBe('    someone someone2');
});

test('headings and prompts in Title Case leave a program as it is', () => {
  const body = 'double compute(int radius) { double average = 0; printf("Enter Number: "); puts("Enter Radius"); }';
  const code = `/* Compute Average */ // Double Check\n${body}`;
  expect(veilOf(code).code(code)).toBe(`/**/ //\n${body}`);
});

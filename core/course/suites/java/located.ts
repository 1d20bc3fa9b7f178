/** Finds the method behind a test's id. */

import { parseTestId, type TestId } from '../../../../sandboxes/java/test-ids.js';
import type { SourceFile } from '../../../../sandboxes/sandbox.js';
import { child, type Node } from '../../../program/index.js';
import { annotation, isType, membersOf, nameOf, parseJava, simpleName, textOf } from './syntax.js';

export interface ParsedFile extends SourceFile {
  root: Node;
}

export interface Located extends TestId {
  file: ParsedFile;
  node: Node;
  /** The classes whose members it can use, in the order in which they are set up. */
  owners: Node[];
  /** The suite's classes that have no tests. A call is built without their files. */
  aids: Node[];
}

const TEST_ANNOTATION = /^(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory)$/;
/** Far more than any suite's classes extend each other, and the end of a cycle. */
const MAX_ANCESTORS = 20;

export const isJava = ({ name }: SourceFile): boolean => name.endsWith('.java');

export function parseFiles(files: readonly SourceFile[]): ParsedFile[] {
  return files.filter(isJava).map((file) => ({ ...file, root: parseJava(file.text) }));
}

/** In JUnit 3's style, which JUnit 4 runs, it is known by its name. */
export function isTest(member: Node): boolean {
  if (member.type !== 'method_declaration') return false;
  const isOldStyle = nameOf(member).startsWith('test') && /TestCase$/.test(superclassOf(member.parent?.parent));
  return isOldStyle || annotation(member, TEST_ANNOTATION) !== undefined;
}

function superclassOf(type: Node | null | undefined): string {
  return simpleName(textOf(child(type, 'superclass')?.children[1]).replace(/<.*/s, ''));
}

export function packageOf({ root }: Pick<ParsedFile, 'root'>): string {
  return textOf(root.children.find(({ type }) => type === 'package_declaration')?.children.at(-2));
}

const typeNamed = (name: string, among: readonly Node[]) => among.find((each) => isType(each) && nameOf(each) === name);

function withAncestors(type: Node, files: readonly ParsedFile[]): Node[] {
  const all = files.flatMap(({ root }) => root.children);
  const line = [type];
  for (let next = typeNamed(superclassOf(type), all); next && line.length < MAX_ANCESTORS; ) {
    line.unshift(next);
    next = typeNamed(superclassOf(next), all);
  }
  return line;
}

export function locate(files: readonly ParsedFile[], id: string): Located | null {
  const parsed = parseTestId(id);
  const [outermost = ''] = parsed.classes;
  const file = files.find((each) => packageOf(each) === parsed.packageName && typeNamed(outermost, each.root.children));
  const owners: Node[] = [];
  let among = file?.root.children ?? [];
  for (const name of parsed.classes) {
    const type = typeNamed(name, among);
    if (!type) return null;
    const line = withAncestors(type, files);
    owners.push(...line);
    among = line.flatMap(membersOf);
  }
  const node = among.findLast((member) => isTest(member) && nameOf(member) === parsed.method);
  const aids = files.flatMap(({ root }) =>
    root.children.filter((each) => isType(each) && !membersOf(each).some(isTest)),
  );
  return file && node ? { ...parsed, file, node, owners, aids } : null;
}

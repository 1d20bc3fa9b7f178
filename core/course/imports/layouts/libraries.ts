/** Reads the libraries that an assignment needs from its build files, as text. */

import type { Context } from '../format.js';
import type { Assignment } from './assignment.js';

/** What comes with Rung, or serves only to report a grade. */
const JAVA_FRAMEWORK = /^(junit|org\.junit\.?[\w.]*|org\.assertj|org\.hamcrest|org\.opentest4j|org\.apiguardian):/;

export function gradleLibraries(script: string): string[] {
  const code = script.replace(/\/\*[\s\S]*?\*\/|(?<!:)\/\/.*/g, '');
  return [
    ...code.matchAll(/^\s*(?:test)?(?:implementation|api|compile)\b[\s(]*["']([\w.-]+:[\w.-]+:[\w.-]+)["']/gim),
  ].map(([, library]) => library as string);
}

export function librariesOf({ tree, language }: Assignment, context: Context): string[] {
  const file = language === 'java' && tree.find('build.gradle', 'build.gradle.kts');
  if (!file) return [];
  const libraries = gradleLibraries(tree.read(file)).filter((library) => !JAVA_FRAMEWORK.test(library));
  context.read(tree.label(file), libraries.length > 0 ? `the libraries ${libraries.join(', ')}` : 'no libraries');
  return libraries;
}

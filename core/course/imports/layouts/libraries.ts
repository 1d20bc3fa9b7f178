/** Reads the libraries that an assignment needs from its build files, as text. */

import { InputError } from '../../../common/index.js';
import type { Context } from '../format.js';
import { loadXml } from '../markup.js';
import type { Tree } from '../tree.js';
import type { Assignment } from './assignment.js';
import { commandsOf } from './commands.js';
import { importsOf } from './uses.js';

/** What comes with Rung, or serves only to report a grade. */
const JAVA_FRAMEWORK = /^(junit|org\.junit\.?[\w.]*|org\.assertj|org\.hamcrest|org\.opentest4j|org\.apiguardian):/;
const PYTHON_FRAMEWORK = /^(pytest|gradescope_utils)$/;
const COORDINATES = /^\w[\w.-]*:[\w.-]+:[\w.-]+$/;
/** A name and its versions. Nothing that pip would take for an option, a path or an address. */
const REQUIREMENT = /^([a-z\d][\w.-]*)(\[[\w,-]*\])?((?:[<>=!~]=?[\w.*]+,?)*)$/i;
/** Packages that are imported by another name. */
const MODULES = new Map(
  Object.entries({
    pyyaml: 'yaml',
    pillow: 'pil',
    scikit_learn: 'sklearn',
    scikit_image: 'skimage',
    beautifulsoup4: 'bs4',
    opencv_python: 'cv2',
    opencv_python_headless: 'cv2',
    mysql_connector_python: 'mysql',
    attrs: 'attr',
  }),
);

export function gradleLibraries(script: string): string[] {
  const code = script.replace(/\/\*[\s\S]*?\*\/|(?<!:)\/\/.*/g, '');
  const values = new Map(
    [...code.matchAll(/\b(\w+)\s*=\s*["']([\w.-]+)["']/g)].map(([, name, value]) => [name, value]),
  );
  const lines = code.match(/(?<=(?:^|[{;])[ \t]*(?:test)?(?:implementation|api|compile|compileOnly)[ \t(]).*/gim) ?? [];
  return lines
    .filter((line) => !/^[\s(]*(\w*platform|project|file(s|Tree)|kotlin)\b/i.test(line))
    .map((line) => {
      const named = ['group', 'name', 'version'].map(
        (key) => new RegExp(`${key}\\s*[:=]\\s*["']([^"']+)`).exec(line)?.[1],
      );
      const written = named[0] ? named.join(':') : (/["']([^"']+)/.exec(line)?.[1] ?? line.replace(/[()]/g, '').trim());
      return written.replace(/\$\{?(?:\w+\.)?(\w+)\}?/g, (whole, name: string) => values.get(name) ?? whole);
    });
}

export function mavenLibraries(pom: string, place: string): string[] {
  const { XMLParser, XMLValidator } = loadXml();
  const valid = XMLValidator.validate(pom.trimStart());
  if (valid !== true)
    throw new InputError(`${place}, line ${valid.err.line}: not valid XML: ${valid.err.msg} Correct it.`);
  const parser = new XMLParser({
    parseTagValue: false,
    processEntities: false,
    isArray: (tag) => tag === 'dependency',
  });
  const { dependencies, dependencyManagement, properties } = parser.parse(pom).project ?? {};
  type Dependency = Record<string, string | undefined>;
  const managed: Dependency[] = dependencyManagement?.dependencies?.dependency ?? [];
  return ((dependencies?.dependency ?? []) as Dependency[]).map(({ groupId, artifactId, version }) => {
    const chosen = version ?? managed.find((each) => each.artifactId === artifactId)?.version;
    const written = [groupId, artifactId, chosen].filter(Boolean).join(':');
    return written.replace(/\$\{([^}]+)\}/g, (whole, name: string) => properties?.[name] ?? whole);
  });
}

/** Of those listed, the ones that the code imports. */
export function pythonLibraries(listed: readonly string[], code: readonly string[]): string[] {
  const imported = new Set(code.flatMap(importsOf).map((module) => module.split('.')[0]?.toLowerCase()));
  if (code.some((text) => /^[ \t]*def test\w*\(.*\bmocker\b/m.test(text))) imported.add('pytest_mock');
  const wanted = new Map<string, string>();
  for (const requirement of listed.map((line) => line.replace(/[#;\\].*|\s/g, ''))) {
    const key = REQUIREMENT.exec(requirement)?.[1]?.toLowerCase().replace(/[-.]/g, '_') ?? '';
    const modules = [key, MODULES.get(key), key.replace(/^python_|^py/, '')];
    const isUsed = key !== '' && modules.some((module) => module && imported.has(module));
    if (isUsed && !PYTHON_FRAMEWORK.test(key) && !wanted.has(key)) wanted.set(key, requirement);
  }
  return [...wanted.values()];
}

/** The one nearest the top. */
export function buildFile({ files }: Tree, name: RegExp): string | undefined {
  const depth = (file: string) => file.split('/').length;
  return files.filter((file) => name.test(file.split('/').at(-1) ?? '')).sort((a, b) => depth(a) - depth(b))[0];
}

function javaLibraries(tree: Tree, file: string, context: Context): string[] {
  const text = tree.read(file);
  const listed = /\.xml$/i.test(file) ? mavenLibraries(text, tree.label(file)) : gradleLibraries(text);
  const others = listed.filter((library) => !JAVA_FRAMEWORK.test(library) && !/^libs\.(junit|assertj)/.test(library));
  for (const library of others.filter((each) => !COORDINATES.test(each)))
    context.skip(`${tree.label(file)}, ${library}`, 'a library must be written as group:artifact:version');
  return [...new Set(others.filter((library) => COORDINATES.test(library)))];
}

export function librariesOf(assignment: Assignment, context: Context): string[] {
  const { tree, language, script, starter, solution, given, tests, aids } = assignment;
  if (language !== 'java' && language !== 'python') return [];
  const file = buildFile(tree, language === 'java' ? /^(pom\.xml|build\.gradle(\.kts)?)$/i : /^requirements\.txt$/i);
  const installed = commandsOf(script).flatMap(
    (command) => /\bpip[\d.]* install (.*)/.exec(command)?.[1]?.split(/[\s"']+/) ?? [],
  );
  const code = [...starter, ...solution, ...given, ...tests, ...aids].map(({ text }) => text);
  const libraries =
    language === 'python'
      ? pythonLibraries([...(file ? tree.read(file).split('\n') : []), ...installed], code)
      : file
        ? javaLibraries(tree, file, context)
        : [];
  const said = libraries.length > 0 ? `the libraries ${libraries.join(', ')}` : 'no libraries to install';
  if (file || libraries.length > 0) context.read(tree.label(file), said);
  return libraries;
}

/** Tells a line of code from the prose and the output that students put around it, in any of the languages. */

import { quoted } from '../../program/index.js';

/** The start of a line says what it is. Looking no further keeps a very long one cheap. */
const LOOKED_AT_CHARS = 200;

const KEYWORDS = new Set(
  `and as assert async await break case catch class continue def del do elif else except finally for from global if import
  in is lambda new nonlocal not or pass raise return switch throw throws try while with yield abstract auto bool boolean
  char const double enum extends extern final float implements inline int long namespace package private protected public
  short signed static struct template typedef typename union unsigned using void`.split(/\s+/),
);

/** What stands only at the top of a program, or opens one of its parts. */
const DECLARATION =
  /^(#\s*(include|define|pragma|ifn?def)\b|(async )?def\s+\w+\s*[(:]|class \w+\s*([:({]|extends|implements|$)|import [\w.*]+(,| as |;|$)|from [\w.]+ import |using namespace|typedef |template\s*<|((public|private|final|abstract) )+(class|enum|interface) |(struct|enum|union)( \w+)?\s*(\{|$))/i;

const CODE = [
  DECLARATION,
  /^@[\w.]+\(|^@(Override|[\w.]*(cache|method|class|property))$/,
  /^(public|private|protected|static|const|unsigned|struct) [^(]*\w\s*\(/i,
  /^(int|void|char|float|double|long|short|bool|boolean|string)\b[\s*&[\]]*\w+\s*[(=[]/i,
  /^(if|elif|else|for|while|try|except|finally|with|match)\b.*:$/i,
  /^((if|elif|while|with|except)\b.*|for .* in .*|else|try|finally): *([\w.]+ ?[(=[]|[\w.]+ [-+*/]=|(return|pass|break|continue)\b)/i,
  /^(if|for|while|switch)\s*\(/i,
  /^#\s*(if \w+$|if (defined|!)|else$|endif$|undef \w+$)/,
  /^return\b/,
  /^[([*]?[\p{L}_][\p{L}\d_.]*(\[.*\][\w.]*)?(\s*,[^=]*)?(: ?[\w[\], |]+)?\s*([-+*/%|&^]|\/\/|\*\*|<<|>>)?=([^=]|$)/u,
  /^[\p{L}\d_.[\]"]+\s*\((.*[),[(])?$/u,
  // Python's expressions that are run for their effect: a comprehension, or a call behind a condition.
  /^[[(].*[\w\]]\(/,
  /\b(and|or|else) (print|exit)\(/,
  /[;{}]$/,
];

/** No line of a valid program, outside its strings and comments, is any of these. */
const OUTPUT = [
  /^\s*(Traceback \(most recent|File ["“].*["”], line \d|Cell In ?\[\d|Exception in thread|During handling of the above)/,
  /^([a-z]+\.)*[A-Z]\w*(Error|Exception): (?!.*[;{]$)(?![\w.[\]]+ = )/,
  /^\s+at [\w.$/<>]+\([\w. ]+(:\d+)?\)$/,
  /^(\w:)?[^\s:"'#]+(:\d+(:\d+)?|\(\d+(,\d+)?\)): (fatal error|error|warning|note)\b/,
  /^[\w./\\-]+\.(c|cc|cpp|h|o): (In |in |At top)|^(In file included from|\/usr\/bin\/ld:|collect2:|make(\[\d+\])?: \*|cc1\w*: )/,
  /^(Segmentation fault|Floating point exception|Aborted \(core|Process (finished|exited) |\.\.\.Program finished|=+ RESTART|==\d+==|\*\*\* stack smashing|Python \d\.\d+\.\d|Type ["“]help["”], )/,
];

const SHELL = [
  /^(\(\w+\) )?(\[?[\w.-]+@[\w.-]+(:[~/]\S*| \S+ ?)[$#%]( |$)|(PS )?[A-Z]:\\[^>]*>|(~\S*|(ba|z)?sh[-\d.]*)\$( |$))/,
  /^[$%❯➜] +(\.\/|(python3?|gcc|g\+\+|cc|clang|javac?|make|cat|echo) [\w"'.-])/,
];

/** Words of chat that are neither keywords nor likely names. */
const CHAT_WORD =
  /(^|\s)(I|i'?m|[Mm]y|[Tt]h(e|is|at|anks)|[Ii]t'?s?|[Ww]h(y|at)|[Hh](ow|ere|elp)|[Pp]l(ease|s|z)|but|gets?|got|gives|fails?|should|wrong)([\s,.:!?]|$)/;

/** Words that stand alone in chat, and are neither code nor an attempt at an id. */
const LONE_WORD =
  /^(hi+|he+y+|hello+|yo+|he+l+p+|hint|ple+a+se+|pl[sz]+|thanks|thx|ty|ok|okay|yes|no+|nope|lol|ugh+|idk|wait|so|and|also|any(one|body)|v\d|(attempt|try|take)\d*|now|again|still|fixed|done|updated?|new|edit(ed)?|retry|next|more|here|this|code|why|what|stuck|wrong|better|sorry|oops|hm+|c|cpp|java|py|python)$/;

/** The line as if typed on a plain keyboard. */
export function plainLine(line: string): string {
  const short = line.length > LOOKED_AT_CHARS ? line.slice(0, LOOKED_AT_CHARS - 20) + line.slice(-20) : line;
  return short
    .normalize('NFKC')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .trimEnd();
}

const STRING = String.raw`${quoted('"“”', '')}|(?<!\w)[bfru]{0,2}${quoted("'‘’", '')}`;
const COMMENT =
  /\/\*.*?\*\/|(?:\/\/|#(?<=\S\s*#)|#(?!\s*(?:include|define|pragma|ifn?def)\b|(?:if|else|endif|undef)\b)).*/.source;
const NOT_BONES = new RegExp(`(${STRING})|${COMMENT}`, 'gi');

/** Without its comments, and with its strings emptied. */
export function skeleton(line: string): string {
  return line.replace(NOT_BONES, (_all, string) => (string ? '""' : '')).trim();
}

/** How many more brackets a line opens than it closes. */
export function opened(bones: string): number {
  return bones.replace(/[^([{]/g, '').length - bones.replace(/[^)\]}]/g, '').length;
}

export function isOutput(line: string): boolean {
  return OUTPUT.some((pattern) => pattern.test(line)) || isShellPrompt(line);
}

export function isDeclaration(bones: string): boolean {
  return DECLARATION.test(bones);
}

export function startsWithKeyword(bones: string): boolean {
  const [word = ''] = /^\w+/.exec(bones) ?? [];
  return KEYWORDS.has(word) || word === 'print';
}

/** Code puts an operator or a keyword between two values, save in a declaration. Prose does not. */
export function isSentence(bones: string): boolean {
  if (/[;{}]$/.test(bones) || DECLARATION.test(bones) || /^print\s+\S+$|^match \S+:$/.test(bones)) return false;
  if (bones.endsWith('?')) return true;
  const words = bones.split(/\s+/).map((word) => word.toLowerCase());
  const touching = words.slice(1).filter((word, i) => {
    const [left] = /[\p{L}\d_]+$|[)\]"]$/u.exec(words[i] as string) ?? [];
    const [right] = /^[\p{L}\d_]+/u.exec(word) ?? [];
    return left && right && !KEYWORDS.has(left) && !KEYWORDS.has(right);
  });
  // A function's header has a type before its name, and before each parameter.
  const isHeader = /^(\w+ ){0,3}[\w<>[\]*&]+ [*&]*\w+ ?\((|void|[^()]* [^()]*)\)?$/.test(bones);
  return (
    touching.length > 0 && !(isHeader && /^([A-Z]\w*[<[ ]\S*\s?\w+\(|\w+_t |p\w+ |static |int |void )/.test(bones))
  );
}

/** A sentence that could not be a mistyped statement. */
export function isChat(bones: string): boolean {
  return isSentence(bones) && CHAT_WORD.test(bones) && !/^[\w ]+=[^=?]*$/.test(bones);
}

export function isChatWord(word: string): boolean {
  return LONE_WORD.test(word.toLowerCase().replace(/[!?.,:]{1,8}$/, ''));
}

export function isShellPrompt(line: string): boolean {
  return SHELL.some((pattern) => pattern.test(line));
}

export function isCode(bones: string): boolean {
  return CODE.some((pattern) => pattern.test(bones)) && !isSentence(bones);
}

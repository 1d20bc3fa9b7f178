/** Describes the places and variables of a program in terms that hold for another student's, written the same way. */
import type { Grammar } from '../../program/index.js';
import { isWord, type Phrase, phrasesOf, TYPES } from './phrases.js';

/** Words that are no student's own, though they are not called. */
const KEYWORDS = new Set(
  `and break case catch cin class continue cout def default define del delete do elif else endl EOF except false False
   for from if import in include is lambda new None not null NULL nullptr or pass raise return self struct switch this
   throw true True try while with yield`.split(/\s+/),
);

function blockOpenedBy({ words: [first = ''] }: Phrase): string {
  return ['for', 'while', 'do'].includes(first) ? 'loop' : ['if', 'elif', 'else'].includes(first) ? 'branch' : '';
}

/** Tells equal descriptions apart by their order. */
function numbered(descriptions: string[]): string[] {
  const counts = new Map<string, number>();
  return descriptions.map((each) => {
    counts.set(each, (counts.get(each) ?? 0) + 1);
    return `${each} #${counts.get(each)}`;
  });
}

/** The function that a phrase is the head of, if any. */
function definedBy(phrase: Phrase, next: Phrase | undefined): string[] {
  const name = phrase.words[phrase.words.indexOf('(') - 1];
  return name && next && next.depth > phrase.depth && !blockOpenedBy(phrase) ? [name] : [];
}

export class Outline {
  readonly phrases: Phrase[];
  /** For each phrase, the kind of block that it is in. */
  readonly within: string[] = [];
  /** For each phrase: its shape, the block that it is in, how its own block begins, and which of its like it is. */
  readonly places: string[];
  /** For the gap before each phrase, and after the last: what kind of thing is on either side. */
  readonly gaps: string[];
  /** For each of the student's names: the kind of phrase that first uses it, and which of such names it is. */
  private readonly roles: Map<string, string>;
  private readonly functions: Set<string>;

  constructor(grammar: Grammar, source: string) {
    const phrases = phrasesOf(grammar, source);
    this.phrases = phrases;
    this.functions = new Set(phrases.flatMap((phrase, at) => definedBy(phrase, phrases[at + 1])));
    const heads: string[] = [];
    for (const phrase of phrases) {
      this.within.push(heads[phrase.depth - 1] ?? '');
      heads[phrase.depth] = blockOpenedBy(phrase);
    }
    const gists = phrases.map((phrase) => this.gistOf(phrase));
    this.roles = this.rolesBy(gists);
    this.places = numbered(
      phrases.map((phrase, at) => {
        const opens = (phrases[at + 1]?.depth ?? 0) > phrase.depth ? gists[at + 1] : '';
        return [this.shapeOf(phrase), this.within[at], opens, this.roles.get(phrase.declares ?? '')].join('|');
      }),
    );
    const sides = ['', ...gists.map((gist, at) => `${gist} ${this.within[at]}`), ''];
    this.gaps = numbered(sides.slice(1).map((side, at) => `${sides[at]}|${side}`));
  }

  /** A name that is called, and not defined here, is the library's or the problem's. */
  private isOwn(words: string[], at: number): boolean {
    const word = words[at] as string;
    if (!isWord(word) || KEYWORDS.has(word) || TYPES.has(word) || words[1] === 'include') return false;
    return words[at + 1] !== '(' || this.functions.has(word);
  }

  private namesIn({ words }: Phrase): string[] {
    return [...new Set(words.filter((_, at) => this.isOwn(words, at)))];
  }

  /** The first word that is not the student's own, such as `printf` or `return`. */
  private gistOf({ words, declares }: Phrase): string {
    if (declares) return 'declaration';
    return words.find((word, at) => isWord(word) && !TYPES.has(word) && !this.isOwn(words, at)) ?? '';
  }

  private rolesBy(gists: string[]): Map<string, string> {
    const firstUses = new Map<string, string>();
    // The order of declarations says little, so they count only for a name that is never used.
    for (const declarations of [false, true]) {
      for (const [at, phrase] of this.phrases.entries()) {
        if (!!phrase.declares !== declarations) continue;
        for (const name of this.namesIn(phrase)) if (!firstUses.has(name)) firstUses.set(name, gists[at] as string);
      }
    }
    const roles = numbered([...firstUses.values()]);
    return new Map([...firstUses.keys()].map((name, at) => [name, roles[at] as string]));
  }

  /** Types and the text of strings vary from student to student at the same place. */
  private shapeOf(phrase: Phrase): string {
    const words = this.anonymous(phrase, phrase).filter((word) => !TYPES.has(word));
    return words.map((word) => (word.startsWith('"') ? '""' : word)).join(' ');
  }

  /** The words of any phrase, with each name given by its order in `own`, or else by its role. */
  anonymous({ words }: Phrase, own?: Phrase): string[] {
    const order = new Map(own && this.namesIn(own).map((name, at) => [name, `$${at}`]));
    return words.map((word, at) =>
      this.isOwn(words, at) ? (order.get(word) ?? `$${this.roles.get(word) ?? 'new'}`) : word,
    );
  }

  /** A string says by itself where it belongs, however the rest of its phrase is written. */
  placeOfString(at: number, literal: string): string {
    const earlier = this.phrases.slice(0, at).filter(({ words }) => words.includes(literal));
    return [this.gistOf(this.phrases[at] as Phrase), this.within[at], earlier.length].join('|');
  }

  /** The place of the first phrase that ends after this point of the text. */
  placeAt(position: number): string {
    return this.places[this.phrases.findIndex(({ end }) => end > position)] ?? 'end';
  }
}

/** What a student can ask for besides a hint on new code, and the words that ask for it. */

export const STUDENT_COMMANDS = {
  problems: { summary: 'List the problems', words: /(list )?problems|list/ },
  starter: {
    summary: "See a problem's starter files",
    words: /(show (me )?|what(?: is|'s| are) )?(the )?(starter( code| files?)?|(problem's )?files)( (for|of))?/,
    problem: 'optional',
  },
  statement: {
    summary: 'Read a problem',
    words: /statement|show(?! (me|us|what|why|how|where|which|my|more|the|an?|another|it)\b)/,
    problem: 'required',
  },
  more: { summary: 'Get the next rung of your last hint', words: /more( help)?/ },
  ta: { summary: 'Pass your last code and hints to a TA', words: /((ask|call) (a |the )?)?ta/ },
  history: { summary: 'See your recent hints', words: /(my )?history/, problem: 'optional' },
  budget: { summary: 'See how much code I can still show you', words: /(my )?budget/ },
  privacy: { summary: 'Read what is kept, and who sees it', words: /privacy/ },
  data: { summary: 'Get a file of all that is kept about you', words: /(my )?data/ },
  erase: { summary: 'Erase what you have sent', words: /(erase|delete)( my data)?|forget me/ },
  help: {
    summary: 'Learn how to ask',
    words: /help|(hi|hello|hey)( there)?|commands|what can you do|how does (this|rung) work/,
  },
} as const satisfies Record<string, { summary: string; words: RegExp; problem?: 'required' | 'optional' }>;

/** Erasing is asked for twice. Where there are no buttons, these words are the second time. */
export const ERASE_NOW = 'erase my data now';

export type StudentCommand = keyof typeof STUDENT_COMMANDS | 'erase-now';

/** Longer than any command with a problem's id. */
const MAX_CHARS = 150;

/** Only a message that is nothing but a command counts as one. */
export function readCommand(message: string): { name: StudentCommand; problem?: string } | undefined {
  const typed = message.trim();
  if (typed.length > MAX_CHARS || typed.includes('\n')) return undefined;
  const words = typed.replace(/^[/!](rung\s+)?|(,?\s+(please|pls))?[.!?\s]*$/gi, '').replace(/\s+/g, ' ');
  if (words.toLowerCase() === ERASE_NOW) return { name: 'erase-now' };
  for (const [name, command] of Object.entries(STUDENT_COMMANDS)) {
    const takes = 'problem' in command ? '(?::? (?<problem>[^(){};=]+))?' : '';
    const match = new RegExp(`^(?:${command.words.source})${takes}$`, 'i').exec(words);
    if (match) return { name: name as StudentCommand, ...match.groups };
  }
  return undefined;
}

/** Each language's library, as beginners misuse it. */
import type { Language } from '../../../../../../sandboxes/sandbox.js';
import { C, CPP } from './c.js';
import type { Idioms } from './idioms.js';
import { JAVA } from './java.js';
import { PYTHON } from './python.js';

export const IDIOMS: Record<Language, Idioms> = { c: C, cpp: CPP, java: JAVA, python: PYTHON };

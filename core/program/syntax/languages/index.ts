import type { Language } from '../../../../sandboxes/sandbox.js';
import type { Grammar } from '../grammar.js';
import { c } from './c.js';
import { cpp } from './cpp.js';
import { java } from './java.js';
import { python } from './python.js';

export const GRAMMARS: Record<Language, Grammar> = { c, cpp, java, python };

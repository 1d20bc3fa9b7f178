import type { Language } from '../../../../sandboxes/sandbox.js';
import type { Compiler } from '../fault.js';
import { c } from './c.js';
import { cpp } from './cpp.js';
import { java } from './java.js';
import { python } from './python.js';

export const COMPILERS: Record<Language, Compiler> = { c, cpp, java, python };

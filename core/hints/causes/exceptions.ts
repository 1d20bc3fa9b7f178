import type { Causes } from './cause.js';

export const EXCEPTIONS: Causes = {
  crash: {
    seen: 'Your program crashes there.',
    idea: 'Print the values that this line uses, just before it. Which is not what you expected, and where was it set?',
  },
};

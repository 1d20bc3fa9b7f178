/** The ways of putting each topic, in the terms of `lexicon.ts`. */
import type { Topic } from './topic.js';

/** `…` stands for up to four words of the same clause, and whole words alone match. */
function anyOf(...patterns: string[]): RegExp {
  const source = patterns.map((pattern) => pattern.replaceAll(' … ', '(?: [^ .]+){0,4} ')).join('|');
  return new RegExp(`(?<![^ ])(?:${source})(?![^ ])`, 'g');
}

/** What is turned down, or said not to happen, is no request and no complaint. */
export const DECLINED = anyOf(
  'not (really )?(want|give|show|call|bother)( (i|you|to|for|call|give|show|with|more|full|whole))* (ta|answer|hint|help)',
  'not (want )?(for )?(more )?(ta|hint)',
  'not more( help)?(?= \\.|$| thanks)',
  'not thanks',
  '(?<=^|\\. |hint )not answer(?= \\.|$| just| only)',
);
export const DENIED = anyOf(
  'not( (longer|more|get|give|have|show|even|is))* (runtime error|crash|slow|compile error|error)',
);

const ABOUT_PROGRAM = '(code|construct|output|input|test|line|value|error|bug)';

/** What is not about a program at all. */
export const OFF_TOPIC = anyOf(
  `^(?!.* (${ABOUT_PROGRAM}|help|crash)( |$))(?:.* )?(course|chatter)`,
  'what is your',
  'who is you',
  '^is you (?!ok)\\w+',
  'how is you',
);

/** The first that matches applies. */
export const PATTERNS: [Topic | undefined, RegExp][] = [
  [
    'ta',
    anyOf(
      '(?<!(do|should) i )(want|call|get|give|have)( (i|to|with|for|from|in|touch|help|call|get|my|our|course|one|of|it))* ta(?! (said|says|give|told))',
      '(can|could|will|would|is there|is) ta (help|look|check|explain|come|available|online|around|there|here|call|take)',
      '(show|pass|forward) … to ta',
      '(?<=^|\\. )ta( help( i)?| want| needed| now)?(?= \\.|$)',
    ),
  ],
  [undefined, OFF_TOPIC],
  [
    'trace',
    anyOf(
      'show … what … happen',
      '^what happen$',
      'trace',
      'step by step',
      '(step|walk|go|take|run)( i)? through',
      'dry run',
      '(show|give i|what is) (i )?(my )?value',
      'what … (code|it) … doing',
      '^value of',
      'what is \\w+ (after|before|at|in|inside) … (construct|line)',
    ),
  ],
  [
    'answer',
    anyOf(
      '(?<!(it|code|not|is|construct) )(give|show|want|have|write|post)( (i|to|just|full|whole|complete|final|right|work|actual|model|show|know))* answer',
      '(give|show|want|write|post)( i)?( (full|whole|complete|right|work|actual))+ (code|version)',
      '(output|paste) (reference|model) answer',
      '(complete|finish|write) (my )?code$',
      '(give|show) i (code|fix)',
      '^give code$',
      '(fix|write|do|right|finish|complete) … for i',
      'what (is )?(right )?answer$',
      'just (give|show) i$',
      'i give up',
      '^(just |full )?answer$',
    ),
  ],
  [
    'statement',
    anyOf(
      '(show|give|what is|read|repeat)( i)? (problem statement|statement|question|task|assignment)$',
      'show( i)? problem$',
      '(explain|not understand)( to)?( i)? (problem statement|statement|question|task|assignment)$',
      'what (does|is) (question|problem|task) (want|call|asking)',
    ),
  ],
  ['forbidden', anyOf('forbidden', 'not allowed')],
  [
    'crash',
    anyOf(
      'crash',
      'runtime',
      'out of (range|bounds?)',
      'exit(ed|s)? (with )?(code|status)',
      'stack overflow',
      'null construct',
      'construct limit exceeded',
    ),
  ],
  [
    'slow',
    anyOf(
      'slow',
      'too (long|much time)',
      'not (ever )?(stops?|stopping|ends?|ending|finish\\w*|terminat\\w+)',
      'keeps? (on )?(running|looping)',
      '(?<!construct limit )exceeded',
    ),
  ],
  ['compile', anyOf('(?<!^it )compile', 'not (even )?build\\w*')],
  [
    'start',
    anyOf(
      '(how|where|help)( (do|should|can|to|i|even|would|get))* start',
      'not (even )?(know|idea|hint|ok) … start',
      'first step',
      'what … first$',
      'not (even |get )?start',
    ),
  ],
  [
    'tests',
    anyOf(
      '(which|what|how many|show( i)?( my)?) ((is|of|fail|my) )*test',
      'test output$',
      'what … (score|fail on)',
      'which (one|ones) … fail',
      'what (is )?right output',
    ),
  ],
  [
    'failing',
    anyOf(
      'hidden',
      'test … (fail|not|wrong)',
      '(fail|not pass|only pass) … test',
      '(which|what) input',
      '(example|counterexample) input',
      '(give|show)( i)?( fail)? (example|input)',
      'counterexample',
      '(edge|corner) test',
    ),
  ],
  [
    'no-output',
    anyOf(
      'not( (get|give|show|have|is|even))* output(?! (right|what|it|in|last|first))',
      'output (is )?not(?= \\.|$| at all)',
      '(blank|construct) (output|screen)$',
      'output is blank',
      '(?<!i )not (is )?(show|happen)(?= \\.|$| anything| up| on)',
    ),
  ],
  [
    'wrong-output',
    anyOf(
      'wrong … (output|answer|value|order|format)',
      '(output|answer) … (wrong|not|more|off|instead)',
      'not … right (output|answer)',
      'more … output',
      'instead of',
      'off by',
      'right \\d+ (\\. )?get \\d+',
      'not match\\w*',
    ),
  ],
  [
    'where',
    anyOf(
      'where',
      '(which|what) (line|part|construct|place|bit)',
      'line number',
      'point (i|out|to)',
      '(locate|find) … (bug|error)',
    ),
  ],
  [
    'confused',
    anyOf(
      'confused',
      'explain',
      'not( (really|quite|able|to|fully|still))* (understand|get (it|you|hint|what you))',
      'not( (make|makes|making|much))* sense',
      'what … mean',
      '^(what|mean|sorry)$',
      '(it|hint)( (is|did|does|do|still))* not( (really|very))? (help|pass$)',
      'not help$',
      // Such as "your hint is wrong", which must not spend the budget as a request for another would.
      'hint (is )?(wrong|not)',
      '(your|last) hint',
    ),
  ],
  [
    'check',
    anyOf(
      '^(ok |so |and )*(is|does|did|will|do|am|have)( (it|i|my|code|answer|now|everything|all|test|look|looks|get))+ (right|ok|work|pass|done|fix|finished|more now)',
      '^(what|how) about now',
      '^(and )?(right |work |more |ok )?now$',
      '^(right|done)$',
      'am i (close|on right track|near\\w*)',
      '(?<=^|\\. |you )(check|verify|run|test|review) (it|my|again|now)',
      '^(check|verify|review)$',
      '^(?!.*(not|thanks|bug|wrong|fail))(?:.* )?((?<!(do|can|should) )i (think i )?(have )?(right|fix) it|(work|right|pass) now)',
    ),
  ],
  [
    'more',
    anyOf(
      'more (hint|help|step|one|info\\w*)',
      '(give|show|want|say)( i)?( (little|bit))? more',
      '^(one |little |bit )?more$',
      '(what|whats) (is )?(more|now|else)$',
      'now what$',
      'go on',
      'what to (do|fix|try)( more| now)?$',
      'how (to|do i|should i) (proceed|continue)',
      'keep going',
      'continue$',
      '^(?!.*(thanks|used|tried))(?:.* )?hint',
      'what (do|should|can) i (do|fix|try)',
      'how (do i |to |can i |should i )?fix( it)?$',
      'anything else',
    ),
  ],
  [
    'why',
    anyOf(
      `why … (it|i|my|not|wrong|fail|so|though|${ABOUT_PROGRAM})`,
      '(?<=^|\\. )(ok |and )?why(?= \\.|$)',
      '(know|give i|understand) why',
      'how come',
    ),
  ],
  [
    'how-to',
    anyOf(
      `how (do|to|can|should|would|does)( [^ .]+){0,8} ${ABOUT_PROGRAM}`,
      'how (do|can|should|would) i',
      'how to',
      '^what is construct$',
      '(should|can) i use',
      '^how$',
    ),
  ],
  ['thanks', anyOf('^(?!.*(not(?! problem)|still|bug|wrong|fail|error))(?:.* )?(thanks|it help)')],
  ['okay', anyOf('^((ok|i|will|ill|try|it|get|understand|show|makes|sense|let|again|now|later|\\.)( |$))+$')],
  [
    'trouble',
    anyOf(
      ABOUT_PROGRAM,
      'wrong',
      'fail',
      'fix',
      'help',
      'problem',
      'still',
      'happen',
      'not … (work|pass|right|run\\w*|know|idea|get|able|figure|find|read\\w*)',
      'it (give|show|says|keeps?|only|always|stops?|does|not|is not|should)',
      'i (get|keep)',
      'should (is|give|have)',
      'supposed to',
      'my answer',
      'always|instead|(is|it|does|can|will) not|too (big|small|large|high|low|many|few|early|late)|only (work|output|give|get)',
      '^not( [^ .]+)+',
    ),
  ],
  [
    'unsure',
    anyOf(
      '(?<!how does )it',
      'my(?! friend)',
      '\\d+',
      'right|pass|work|look|why|not',
      '(do|did|am|have|should) i',
      'first|last|early|repeat\\w*',
      'is you ok|urgent',
    ),
  ],
];

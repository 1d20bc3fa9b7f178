/** The words that carry a question's meaning, each group under the one term that the patterns know it by. */

const GROUPS = {
  not: `not no never nothing neither nor cannot cant dont doesnt didnt isnt arent wasnt werent wont wouldnt couldnt
    shouldnt havent hasnt aint dnt nt unable without`,
  i: 'i im ive id me myself we',
  you: 'you u ya youre',
  it: 'it its this that thats these those they them',
  is: 'is are was were be been r',
  a: 'a an the some any',
  please: 'please pls plz plss kindly sir maam mam madam bro bruh man dude rung bot hi hey hello um umm',
  why: 'why y wy whys reason cause causes causing',
  what: 'what whats wat wht wut',
  where: 'where wheres whereabouts',
  which: 'which wich',
  how: 'how hows',
  show: 'show shows showing shown see view display displays displaying displayed',
  give: 'give gives giving gave gimme send tell share provide reveal',
  get: 'get gets getting got',
  want: 'want wanna need needs like require',
  call: 'call ask contact ping fetch notify summon talk speak chat meet reach escalate connect',
  more: 'more another next further additional extra other bigger better',
  hint: 'hint hints clue clues tip tips nudge ideas suggestion suggestions advice guidance guide',
  help: 'help helps helped helping helpful assist assistance useful',
  explain:
    'explain explanation elaborate elaboration clarify clarification rephrase clearer simpler simply specific detail details',
  understand: 'understand understanding understood follow comprehend',
  confused: 'confused confusing confusion unclear vague lost huh clueless useless unhelpful',
  mean: 'mean means meant meaning',
  answer: 'answer answers ans solution solutions soln',
  ta: 'ta tas tutor tutors teacher instructor professor prof lecturer staff human demonstrator mentor somebody someone',
  thanks: 'thanks thank thankyou thx thnx thanx thnks ty tysm cheers appreciate appreciated',
  ok: 'ok okay okk k kk alright cool nice great awesome perfect sure yes yeah yep yay bye goodbye oh ah ohh gotcha',
  test: 'test tests testcase testcases case cases sample samples',
  hidden: 'hidden private secret invisible',
  fail: 'fail fails failed failing failure failures rejected',
  pass: 'pass passes passed passing accepted cleared',
  work: 'work works worked working',
  right: 'right correct corrected correctly fine good properly proper expected desired fixed solved',
  wrong: `wrong wrongly incorrect incorrectly bad different differs differ mismatch unexpected weird strange garbage junk gibberish random
    reversed inverted backwards twice`,
  bug: `bug bugs buggy mistake mistakes issue issues trouble fault faulty flaw broken broke breaks stuck struggling doubt doubts lacking
    missing skips skipping ignores forget forgot forgotten missed miss overflow underflow leak warning warnings ugh wtf`,
  error: 'error errors err',
  fix: 'fix fixing debug debugging solve resolve repair rectify change',
  crash: `crash crashes crashed crashing segfault segfaults segfaulting segmentation sigsegv sigabrt exception exceptions
    traceback aborted aborts killed nzec rte dies throws throwing`,
  slow: `slow slower slowly faster tle timeout timeouts infinite infinitely endless endlessly forever hang hangs hanging
    freeze freezes freezing frozen optimise optimize efficient inefficient`,
  compile: 'compile compiles compiled compiling compiler compilation syntax syntactical indentation',
  output: 'output outputs op print prints printed printing result results return returns returned returning',
  input: 'input inputs scanf stdin cin scanner',
  forbidden: 'forbidden prohibited restricted disallowed banned',
  start: 'start started starting begin beginning approach',
  happen: 'happen happens happened happening',
  trace: 'trace tracing walkthrough debugger',
  value: 'value values variable variables',
  line: 'line lines',
  code: 'code codes program programs programme script logic submission attempt implementation algorithm',
  construct: `loop loops function functions method array arrays arr list lists string strings pointer pointers index
    recursion recursive condition malloc memory struct node nodes stack dictionary counter integer float negative empty zero null none decimal decimals digit digits character characters char
    element elements item items formula format spaces newline`,
  course: `deadline deadlines due extension exam exams quiz lecture lectures grade grades attendance syllabus office
    textbook slides password holiday midterm`,
  chatter: 'weather joke jokes poem song movie football lunch dinner',
};

/** Words that stand for themselves: the patterns name them, or they would be taken for a slip of one above. */
const OTHER_WORDS = `think thinks thing things star stat then than there here were write while whole word words hit
  hand simple complete completed compute computer stated pasted pasting parsed parsing filled filling falling contain
  content strong storing testing tested except beginner counted reserved inserted chance messing showed asked
  called calls said says read reading problem progress number statement question runtime limit exceeded sense step
  three points point lots state states stating property usable clause currently expansion posting parse tracking
  check range bounds should
  though through already still again anything something everything`;

const wordsIn = (list: string): string[] => list.split(/\s+/);

/** Each known spelling, and its term. */
export const TERMS: ReadonlyMap<string, string> = new Map([
  ...wordsIn(OTHER_WORDS).map((word) => [word, word] as const),
  ...Object.entries(GROUPS).flatMap(([term, words]) => wordsIn(words).map((word) => [word, term] as const)),
]);

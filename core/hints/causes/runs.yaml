# Where a run goes off course. Rung runs the program before and after the step on the example, and words the first
# moment at which the two part. Every value is from the student's own run.
# docs/causes.md says how to read and add an entry.

branch-skipped:
  name: A branch that is skipped when it is needed
  question: Which way does the test on line {line} go for this input, and which way should it?
  idea: Follow the failing input to where `{values}`. `{decider}` is false, and that settles the test. The test on line
    {line} is false for this case, so its branch is skipped. That test does not look at `{ignored}`. The function then
    returns `{answer}` from line {exit}, where it should give `{expected}`.

branch-taken:
  name: A branch that runs when it should not
  question: Which way does the test on line {line} go for this input, and which way should it?
  idea: Follow the failing input to where `{values}`. `{decider}` is true, and that settles the test. The test on line
    {line} is true for this case, so its branch runs. That test does not look at `{ignored}`. The function then returns
    `{answer}` from line {exit}, where it should give `{expected}`.

loop-ends:
  name: A loop that ends too soon
  question: How many passes does the loop make for this input, and how many should it?
  idea: Follow the failing input to where `{values}`. `{decider}` is false. The loop on line {line} ends, although there
    is work left for it. It has made {passes}. The function then returns `{answer}` from line {exit}, where it should
    give `{expected}`.

loop-goes-on:
  name: A loop that goes on too long
  question: How many passes does the loop make for this input, and how many should it?
  idea: Follow the failing input to where `{values}`. The loop on line {line} does not stop yet, so its body runs for
    this case too. Its test does not look at `{ignored}`. The function then returns `{answer}` from line {exit}, where
    it should give `{expected}`.

counter-differs:
  name: A loop that visits the wrong values
  question: Which values does the loop go through for this input, and which should it?
  idea: On the failing input, the loop on line {line} gets to `{name}` = `{value}` at a point where it needs another
    value, so it does not go through the values as it should. The function then returns `{answer}` from line {exit},
    where it should give `{expected}`.

value-differs:
  name: A wrong value
  question: What should line {line} work out for this input?
  idea: Follow the failing input to where `{values}`. `{part}` comes to `{result}`. After line {line}, `{name}` is
    `{value}`, which is not the value that the rest of the run needs. The function then returns `{answer}` from line
    {exit}, where it should give `{expected}`.

value-stays:
  name: A value that is out of date
  question: What should have changed by that point, for this input?
  idea: Follow the failing input to where `{values}`. The program gets to line {line} with `{name}` still at `{value}`,
    since nothing just before that line brings it up to date. The function then returns `{answer}` from line {exit},
    where it should give `{expected}`.

return-differs:
  name: A wrong value returned
  question: How does this input get to line {line}, and what should come out there?
  idea: Follow the failing input to where `{values}`. The loop on line {loop} runs to its end first. On the way,
    `{earlier}` on line {earlierLine} is {earlierOutcome}. The last test before it gets there, `{test}` on line {gate},
    is {outcome}. `{part}` comes to `{result}`. Line {line} returns `{value}` for this case. It should give
    `{expected}`.

print-differs:
  name: A wrong value printed
  question: How does this input get to line {line}, and what should come out there?
  idea: Follow the failing input to where `{values}`. The loop on line {loop} runs to its end first. On the way,
    `{earlier}` on line {earlierLine} is {earlierOutcome}. The last test before it gets there, `{test}` on line {gate},
    is {outcome}. `{part}` comes to `{result}`. Line {line} prints `{value}` for this case.

print-skipped:
  name: Output that is left out
  question: What should have been printed by that point, for this input?
  idea: Follow the failing input to where `{values}`. On the way, `{earlier}` on line {earlierLine} is {earlierOutcome}.
    The last test before it gets there, `{test}` on line {gate}, is {outcome}. The program goes on to line {line}
    without printing what this case needs.

carries-on:
  name: Going on when the case is settled
  question: Should this input get as far as line {line}?
  idea: Follow the failing input to where `{values}`. On the way, `{earlier}` on line {earlierLine} is {earlierOutcome}.
    The last test before it gets there, `{test}` on line {gate}, is {outcome}. Nothing stops this case there, so it goes
    on to line {line}. The function then returns `{answer}` from line {exit}, where it should give `{expected}`.

line-runs:
  name: A line that runs when it should not
  question: Should line {line} run at all for this input?
  idea: Follow the failing input to where `{values}`. On the way, `{earlier}` on line {earlierLine} is {earlierOutcome}.
    The last test before it gets there, `{test}` on line {gate}, is {outcome}. Line {line} runs for this case too, and
    the run goes off course from there. The function then returns `{answer}` from line {exit}, where it should give
    `{expected}`.

works-out:
  name: A calculation that goes wrong
  question: What does each part of that line come to for this input?
  idea: On the failing input, `{values}`, and `{part}` is `{result}`.

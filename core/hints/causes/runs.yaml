# Where a run goes off course. Rung runs the program before and after the step on the example, and words the first
# moment at which the two part. Every value is from the student's own run.
# docs/causes.md says how to read and add an entry.

branch-skipped:
  name: A branch that is skipped when it is needed
  question: Which way does that test go for this input, and which way should it?
  idea: Follow the failing input to where `{values}`. The test on line {line} is false, so its branch is skipped, but
    this case needs it to run.

branch-taken:
  name: A branch that runs when it should not
  question: Which way does that test go for this input, and which way should it?
  idea: Follow the failing input to where `{values}`. The test on line {line} is true, so its branch runs, but this case
    does not belong there.

loop-ends:
  name: A loop that ends too soon
  question: How many passes does the loop make for this input, and how many should it?
  idea: Follow the failing input to where `{values}`. The loop on line {line} ends while there is still work for it. It
    has made {passes}.

loop-goes-on:
  name: A loop that goes on too long
  question: How many passes does the loop make for this input, and how many should it?
  idea:
    Follow the failing input to where `{values}`. The loop on line {line} goes into a pass that it should not make. It
    has made {passes} before that.

counter-differs:
  name: A loop that visits the wrong values
  question: Which values does the loop go through for this input, and which should it?
  idea: On the failing input, the loop on line {line} goes off course when `{name}` is `{value}`. That is not the value
    that it needs to work on at that point.

value-differs:
  name: A wrong value
  question: What should that line work out for this input?
  idea: Follow the failing input to where `{values}`. There `{part}` is `{result}`. After line {line}, `{name}` is
    `{value}`. That is the first value that goes wrong, and the code after it builds on it.

value-stays:
  name: A value that is out of date
  question: What should have changed by that point, for this input?
  idea: Follow the failing input to where `{values}`. At this point in the run, `{name}` stays `{value}`, and for this
    input it has to change there.

return-differs:
  name: A wrong value returned
  question: What does each part of that line come to for this input?
  idea: Follow the failing input to where `{values}`. There `{part}` is `{result}`. Line {line} is the right place to
    return, but `{value}` is not the answer for this case.

print-differs:
  name: A wrong value printed
  question: What does each part of that line come to for this input?
  idea:
    Follow the failing input to where `{values}`. There `{part}` is `{result}`. Line {line} runs at the right moment,
    but what it prints, `{value}`, is not what belongs there.

print-skipped:
  name: Output that is left out
  question: What should have been printed by that point, for this input?
  idea: Follow the failing input to where `{values}`. The program gets to line {line} without having printed something
    that is due by then.

carries-on:
  name: Going on when the case is settled
  question: What is known already by that point, for this input?
  idea:
    Follow the failing input to where `{values}`. The program goes on to line {line}, although this case is settled by
    then and should not get there.

line-runs:
  name: A line that runs when it should not
  question: Should that line run at all for this input?
  idea: Follow the failing input to where `{values}`. Line {line} runs at that moment, and for this case it should not.

works-out:
  name: A calculation that goes wrong
  question: What does each part of that line come to for this input?
  idea: On the failing input, `{values}`, and `{part}` is `{result}`.

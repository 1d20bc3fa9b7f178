# Where a run goes off course. Rung runs the program before and after the step on the example, and words the first
# moment at which the two part. Every value is from the student's own run.
# docs/causes.md says how to read and add an entry.

branch-skipped:
  name: A branch that is skipped when it is needed
  question: Which way does the test on line {line} go for this input, and which way should it?
  idea: Follow the failing input to where `{values}`. The test on line {line} is false for this case, so its branch is
    skipped.

branch-taken:
  name: A branch that runs when it should not
  question: Which way does the test on line {line} go for this input, and which way should it?
  idea: Follow the failing input to where `{values}`. The test on line {line} is true for this case, so its branch runs.

loop-ends:
  name: A loop that ends too soon
  question: How many passes does the loop make for this input, and how many should it?
  idea: Follow the failing input to where `{values}`. The loop on line {line} ends, so its body gets no further value.
    It has made {passes}.

loop-goes-on:
  name: A loop that goes on too long
  question: How many passes does the loop make for this input, and how many should it?
  idea: Follow the failing input to where `{values}`. The loop on line {line} does not stop yet, so its body runs for
    this case too.

counter-differs:
  name: A loop that visits the wrong values
  question: Which values does the loop go through for this input, and which should it?
  idea: On the failing input, the loop on line {line} gets to `{name}` = `{value}`, and that decides which values it
    visits and which it skips.

value-differs:
  name: A wrong value
  question: What should line {line} work out for this input?
  idea: Follow the failing input to where `{values}`. `{part}` comes to `{result}`. After line {line}, `{name}` is
    `{value}`, and the code after it builds on that.

value-stays:
  name: A value that is out of date
  question: What should have changed by that point, for this input?
  idea: Follow the failing input to where `{values}`. Nothing changes `{name}` at this point, so the program goes on
    with `{value}` in it.

return-differs:
  name: A wrong value returned
  question: What does each part of line {line} come to for this input?
  idea: Follow the failing input to where `{values}`. `{part}` comes to `{result}`. Line {line} returns `{value}` for
    this case.

print-differs:
  name: A wrong value printed
  question: What does each part of line {line} come to for this input?
  idea: Follow the failing input to where `{values}`. `{part}` comes to `{result}`. Line {line} prints `{value}` for
    this case.

print-skipped:
  name: Output that is left out
  question: What should have been printed by that point, for this input?
  idea: Follow the failing input to where `{values}`. The program goes on to line {line}, and prints nothing for this
    case on the way.

carries-on:
  name: Going on when the case is settled
  question: Should this input get as far as line {line}?
  idea: Follow the failing input to where `{values}`. Nothing catches this case, so it goes on to line {line}.

line-runs:
  name: A line that runs when it should not
  question: Should line {line} run at all for this input?
  idea: Follow the failing input to where `{values}`. Line {line} runs for this case too, and the rest of the run goes
    by what it did.

works-out:
  name: A calculation that goes wrong
  question: What does each part of that line come to for this input?
  idea: On the failing input, `{values}`, and `{part}` is `{result}`.

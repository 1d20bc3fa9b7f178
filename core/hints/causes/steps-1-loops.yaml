# Mistakes in the header of a loop, known by the step that mends them.
# docs/causes.md says how to read and add an entry.

end-of-input:
  name: Waiting for the wrong end of the input
  question: What does your program read when the input has run out?
  idea: The loop ends only when it reads `{end}`, and the input need not stop with that. It must also notice that there
    is nothing left to read.
  behind: [endless-loop, past-end, too-small]
  edits:
    - { in: loop-test, before: $c != $end, after: $c != EOF }
    - { in: loop-test, before: $c != $end, after: $c != $end and $d != EOF }
    - { in: loop-test, before: $c != $end, after: $d != EOF and $c != $end }

loop-stops-early:
  name: A loop that stops one pass early
  question: What is the last value that the loop works on, and what should it be?
  idea: "`{code}` turns false one pass early, so the last value of `{i}` that needs work is left out."
  edits:
    - { in: loop-test, before: $i < $n, after: $i <= $n }
    - { in: loop-test, before: $i > $n, after: $i >= $n }
    - { in: loop-test, before: $i <|<= $n - 1, after: $i <= $n }
    - { in: loop-test, before: $i < $n - 1, after: $i < $n }
    - { in: loop-test, before: $i < $n, after: $i < $n + 1 }
    - { in: loop-test, before: $i <= $n, after: $i <= $n + 1 }

range-stops-early:
  name: A range that stops one short
  question: What is the last value that the loop works on, and what should it be?
  idea: A range leaves out its end, so `{code}` stops just before `{n}`. The loop makes one pass too few.
  edits:
    - { in: loop-test, before: range ( $n ), after: range ( $n + 1 ) }
    - { in: loop-test, before: "range ( $a , $n )", after: "range ( $a , $n + 1 )" }
    - { in: loop-test, before: range ( $m - 1 ), after: range ( $m ) }
    - { in: loop-test, before: "range ( $a , $m - 1 )", after: "range ( $a , $m )" }

loop-runs-on:
  name: A loop that makes one pass too many
  question: What does the last pass of the loop work on?
  idea: The loop makes one pass too many. `{code}` lets it go on to a last value for which the body should not run.
  behind: [bad-index, past-end, out-of-range]
  edits:
    - { in: loop-test, before: $i <= $n, after: $i < $n }
    - { in: loop-test, before: $i >= $n, after: $i > $n }
    - { in: loop-test, before: $i < $n, after: $i < $n - 1 }
    - { in: loop-test, before: $i <= $n, after: $i <= $n - 1 }
    - { in: loop-test, before: $i < $n + 1, after: $i < $n }
    - { in: loop-test, before: range ( $n + 1 ), after: range ( $n ) }
    - { in: loop-test, before: range ( $n ), after: range ( $n - 1 ) }
    - { in: loop-test, before: "range ( $a , $n + 1 )", after: "range ( $a , $n )" }
    - { in: loop-test, before: "range ( $a , $n )", after: "range ( $a , $n - 1 )" }

loop-start:
  name: A loop that starts in the wrong place
  question: What does the first pass of the loop work on?
  idea: The loop starts counting at `{first}`. That is {amiss}. So its passes do not line up with the values that it is
    meant to go through.
  behind: [bad-index, before-start]
  edits:
    - { in: loop-start, before: $first:number, after: $other }
    - { in: loop-test, before: "range ( $first , $n )", after: "range ( $other , $n )" }
    - { in: loop-test, before: "range ( $first , $n )", after: range ( $n ) }

counter-restart:
  name: Setting the counter of a loop inside the loop
  question: What is `{name}` when the next pass begins?
  idea: Line {line} sets `{name}` to `{first}`, but the loop then counts it on as usual. So the next pass begins one
    further on than that, and not where you need it to.
  edits:
    - { in: counter, before: $first:number, after: $other:number }

loop-step:
  name: A loop that moves on by the wrong amount
  question: Which values does the counter of the loop take?
  idea: The loop moves on in the wrong way after each pass, so it does not visit the values that it is meant to.
  behind: [endless-loop, bad-index]
  edits:
    - { in: loop-update, before: $old, after: $new }

loop-bound:
  name: A loop with the wrong limit
  question: When should the loop end, and when does it?
  idea: The loop runs `{i}` up to `{n}`, and that is not where its work ends.
  behind: [bad-index]
  edits:
    - { in: loop-test, before: $i <|<= $n, after: $i <|<= $m }

loop-lacks-stop:
  name: A loop that misses a reason to stop
  question: In which situations should the loop end?
  idea: The loop goes on for as long as `{a}` holds. There is another reason to stop, which it never checks.
  behind: [endless-loop, bad-index, past-end, null-pointer]
  edits:
    - { in: loop-test, before: $a, after: $a and $b }
    - { in: loop-test, before: $a, after: $b and $a }

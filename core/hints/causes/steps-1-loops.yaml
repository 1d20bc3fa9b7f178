# Mistakes in the header of a loop, known by the step that mends them.
# docs/causes.md says how to read and add an entry.

end-of-input:
  name: Waiting for the wrong end of the input
  question: What does your program read when the input has run out?
  idea: This test waits for `{end}`, and the input need not stop with that. The loop must also notice that there is
    nothing left to read.
  behind: [endless-loop, past-end, too-small]
  edits:
    - { in: loop-test, before: $c != $end, after: $c != EOF }
    - { in: loop-test, before: $c != $end, after: $c != $end and $d != EOF }
    - { in: loop-test, before: $c != $end, after: $d != EOF and $c != $end }

loop-stops-early:
  name: A loop that stops one pass early
  question: What is the last value that the loop works on, and what should it be?
  idea: The loop ends as soon as `{code}` is false, so its body never runs for the value that `{i}` has then. That is
    one pass short.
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
  idea: A range leaves out its end, so `{code}` stops just before it, and the body never runs for that value.
  edits:
    - { in: loop-test, before: range ( $n ), after: range ( $n + 1 ) }
    - { in: loop-test, before: "range ( $a , $n )", after: "range ( $a , $n + 1 )" }
    - { in: loop-test, before: range ( $m - 1 ), after: range ( $m ) }
    - { in: loop-test, before: "range ( $a , $m - 1 )", after: "range ( $a , $m )" }

loop-runs-on:
  name: A loop that makes one pass too many
  question: What does the last pass of the loop work on?
  idea: "`{code}` lets the loop go one value further than it should, and the trouble comes with that last pass."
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
  idea: The loop starts counting at `{first}`. That fixes what its first pass works on, and every later pass follows
    from there.
  behind: [bad-index, before-start]
  edits:
    - { in: loop-start, before: $first:number, after: $other }
    - { in: loop-test, before: "range ( $first , $n )", after: "range ( $other , $n )" }
    - { in: loop-test, before: "range ( $first , $n )", after: range ( $n ) }

counter-restart:
  name: Setting the counter of a loop inside the loop
  question: What is `{name}` when the next pass begins?
  idea: Line {line} sets `{name}` to `{first}`, but the loop then counts it on as usual. So the next pass begins one
    further on, and skips `{first}`.
  edits:
    - { in: counter, before: $first:number, after: $other:number }

no-second-look:
  name: A loop that never looks back
  question: Could an item that the loop has passed fit now, although it did not then?
  idea: From here the loop just goes on to the next item. It never goes back to those that it has passed, even if one of
    them would fit now.
  edits:
    - { in: counter, after: $v = $value:number }

loop-step:
  name: A loop that moves on by the wrong amount
  question: Which values does the counter of the loop take?
  idea: The part of the loop's header with `{old}` runs after each pass, and decides which values the loop visits and which it skips.
  behind: [endless-loop, bad-index]
  edits:
    - { in: loop-update, before: $old, after: $new }

loop-bound:
  name: A loop with the wrong limit
  question: When should the loop end, and when does it?
  idea: The test compares `{i}` with `{n}`, so it is `{n}` that limits how far the loop can go.
  behind: [bad-index]
  edits:
    - { in: loop-test, before: $i <|<= $n, after: $i <|<= $m }

loop-lacks-stop:
  name: A loop that misses a reason to stop
  question: In which situations should the loop end?
  idea: "`{a}` can still hold when the loop should stop, and nothing in its test notices that."
  behind: [endless-loop, bad-index, past-end, null-pointer]
  edits:
    - { in: loop-test, before: $a, after: $a and $b }
    - { in: loop-test, before: $a, after: $b and $a }

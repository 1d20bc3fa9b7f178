# Statements that are missing, needless or misplaced, known by the step that mends them.
# docs/causes.md says how to read and add an entry.

test-once:
  name: Doing once what has to be repeated
  question: Can that test still be true after its body has run?
  idea: The body runs at most once, even if the test still holds afterwards.
  edits:
    - { before: "if $test : $body", after: "while $test : $body" }
    - { before: if $test $body, after: while $test $body }

missing-free:
  name: Memory that is never given back
  question: Which memory is still allocated at that point, and is it needed after it?
  idea: Memory that you allocate stays in use until you give it back. At this point nothing gives it back.
  edits:
    - { after: free ( $block ) }
    - { after: delete $block }
    - { after: "delete [ ] $block" }

leaves-loop:
  name: Leaving a loop in place of skipping a pass
  question: Which passes of the loop still run after that line?
  idea: This ends the whole loop, and not just this pass, so no later pass is made.
  edits:
    - { in: loop-body, before: break, after: continue }

stays-in-loop:
  name: Going on after the work is done
  question: What does the loop do once it has found what it was looking for?
  idea: Nothing ends the loop at this point, so it goes on, and the later passes can repeat or undo this work.
  edits:
    - { in: loop-body, before: continue, after: break }
    - { in: loop-body, after: break }

answer-not-final:
  name: Storing an answer that a later pass can replace
  question: What can the later passes of the loop do to `{v}`?
  idea: Line {line} only stores the answer in `{v}`, and does not end the function. So the loop can go on, and a later
    pass can replace an answer that was already settled.
  edits:
    - { in: loop-body, before: $v = $a, after: return $a }

early-exit:
  name: Leaving too early
  question: What is still left to do when that line runs?
  idea: "`{code}` leaves at once, so what comes after it never gets its turn."
  edits:
    - { before: break|continue }
    - { before: return ... }

uncovered-case:
  name: A last branch that does not take all the rest
  question: What happens when none of those tests is true?
  idea: That branch runs only if `{test}` holds, so a case that gets here and fails that test misses it.
  behind: [unset-variable, open-end]
  edits:
    - { before: if $test $body, after: $body }
    - { before: "elif $test : $body", after: "else : $body" }

missing-else:
  name: No branch for the remaining cases
  question: What happens when none of the tests there is true?
  idea: For a case that none of those branches takes, nothing is done there.
  edits:
    - { after: else $body }
    - { after: "else : ..." }

missing-print:
  name: Something is never printed
  question: Which line of your program should print the part that is missing?
  idea: No statement at this point prints the part that is missing, and the tests see only what is printed.
  edits:
    - { in: output, after: ... }
    - { after: if ... printf|print|println|cout ... else ... printf|print|println|cout ... }

missing-case:
  name: A case that is not handled
  question: Which kinds of input get to that point, and can they all be treated alike?
  idea: No test at this point picks out one kind of case, so it goes the same way as cases that need another answer.
  edits:
    - { after: if|elif ... }
    - { after: else if ... }
    - { before: if $test ..., after: if $other $body else $rest }

missing-read:
  name: A value that is never read
  question: Which values of the input has your program read by that point?
  idea: A read is missing at this point, so the program goes on without that piece of the input.
  behind: [endless-loop, unset-variable]
  edits:
    - { in: input, after: ... }

extra-read:
  name: Reading a value too many
  question: Which value of the input does that line take?
  idea: Each read uses up a piece of the input. What line {line} takes is gone for the reads after it.
  edits:
    - { in: input, before: ... }

stray-print:
  name: A print that was not asked for
  question: Which part of the expected output does that line print?
  idea: Line {line} prints something that the problem does not ask for. The tests compare all of the output, so anything
    extra makes it wrong.
  edits:
    - { in: output, before: ... }
    - { before: for ... printf|print|cout ... }

missing-return:
  name: Going on when the answer is known
  question: At which point is the answer known?
  idea: Nothing is returned at this point, so the function goes on past it. If no other return follows, it gives no
    answer.
  edits:
    - { after: return ... }

missing-reset:
  name: A variable that does not get a fresh value
  question: What does each variable still hold from earlier when the program gets there?
  idea: A variable that needs a fresh value does not get one at this point, so it keeps what it held before.
  edits:
    - { after: $v = $value:number }
    - { after: $v = $value:truth }

missing-update:
  name: A variable that is not brought up to date
  question: Which variables should have changed by that point, and have they?
  idea: A variable that should change at this point does not, so it keeps what it held before.
  behind: [endless-loop]
  edits:
    - { after: $v =|+=|-=|*=|/=|//= $value }
    - { after: $v ++|-- }
    - { after: ++|-- $v }

needless-update:
  name: Changing a value that was right
  question: What does `{v}` hold before that line, and after it?
  idea: Line {line} sets `{v}`, so whatever `{v}` held before can be lost to the code that runs after it.
  edits:
    - { before: $v =|+=|-=|*=|/=|//= $value }
    - { before: $v ++|-- }

# Rung finds the rest by comparing where each statement stands before and after the step.

precedence:
  name: Operators that bind in another order
  question: Which part of that line is worked out first?
  idea: Some operators bind more tightly than others, and that decides which part of line {line} is worked out first.

separate-ifs:
  name: Separate tests where only one should apply
  question: Can more than one of those branches run for the same value?
  idea: The test on line {line} is tried even when the branch before it has run, so both can act on one case.

chained-ifs:
  name: A test that is skipped after an earlier one
  question: When is that test tried, and when is it not?
  idea: The test on line {line} is tried only if those before it were false. Once an earlier branch has run, it is
    skipped.

missing-braces:
  name: A body of only one statement
  question: Which statements does that branch or loop really control?
  idea: Without braces, a test or a loop header controls only the one statement after it, however the rest is indented.
    So line {line} is outside it.

return-in-loop:
  name: Returning before the loop has finished
  question: How many items has the loop seen when that line runs?
  idea: Line {line} is inside the loop, so it can end the function before the loop has seen the remaining items.

inside-loop:
  name: A statement inside a loop that belongs outside
  question: How many times does line {line} run, and how many times should it?
  idea: Line {line} is inside the loop, so it can run on every pass, and not just once for the whole loop.

outside-loop:
  name: A statement outside a loop that belongs inside
  question: How many times does line {line} run, and how many times should it?
  idea: Line {line} is outside the loop, so it is not repeated on each pass.

inside-branch:
  name: A statement that only one branch runs
  question: In which cases does line {line} run, and in which should it?
  idea: Line {line} is inside a branch, so it is skipped whenever that branch is not taken.

outside-branch:
  name: A statement that runs in every case
  question: In which cases does line {line} run, and in which should it?
  idea: Line {line} is not inside the branch that it belongs to, so that test does not hold it back.

missing-guard:
  name: A statement that runs when it should not
  question: In which cases does line {line} run, and in which should it?
  idea: Line {line} runs every time that the program gets there, since no test of its own holds it back.

missing-loop:
  name: Handling one where there can be many
  question: How many times does line {line} run, and how many times should it?
  idea: No loop of its own repeats line {line}, so the program moves on even when there is more left to do.

wrong-order:
  name: Statements in the wrong order
  question: What has happened already when that line runs, and what has not?
  idea: Statements run from top to bottom, so line {line} sees only what has been done by then, and acts before all that
    follows it.

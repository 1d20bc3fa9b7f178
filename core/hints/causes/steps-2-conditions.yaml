# Mistakes in conditions, known by the step that mends them.
# docs/causes.md says how to read and add an entry.

assigns-in-test:
  name: An assignment inside a condition
  question: What does `{a}` hold after that condition?
  idea: A single `=` stores a value. So `{code}` overwrites `{a}`, and does not compare it.
  edits:
    - { in: [condition, loop-test], before: $a = $b, after: $a $op:arithmetic $b }
    - { in: [condition, loop-test], before: $a = $b, after: $a $op:comparison $b }

equal-left-out:
  name: A comparison that leaves out equal values
  question: Which inputs lie right on the border of that test?
  idea: "`{code}` is false when its two sides are equal, so a tie, or a value right on the border, does not count. That
    is so in {others}."
  behind: [unset-variable, open-end, no-return]
  edits:
    - { before: $a < $b, after: $a <= $b }
    - { before: $a > $b, after: $a >= $b }
    - { before: $c < $a < $b, after: $c < $a <= $b }
    - { before: $a < $b < $c, after: $a <= $b < $c }

equal-let-in:
  name: A comparison that lets equal values in
  question: Which inputs lie right on the border of that test?
  idea: "`{code}` is true even when its two sides are equal, so a tie, or a value right on the border, counts too. That
    is so in {others}."
  edits:
    - { before: $a <= $b, after: $a < $b }
    - { before: $a >= $b, after: $a > $b }

reversed-comparison:
  name: A comparison that is the wrong way round
  question: For which values is that test true, and for which did you mean it to be?
  idea: "`{code}` compares `{a}` and `{b}` in the opposite direction from the one that the failing input needs."
  edits:
    - { before: $a <|<= $b, after: $a >|>= $b }
    - { before: $a >|>= $b, after: $a <|<= $b }
    - { before: $a <|<= $b, after: $b <|<= $a }
    - { before: $a >|>= $b, after: $b >|>= $a }

opposite-test:
  name: A test that says the opposite
  question: For which values is that test true, and for which did you mean it to be?
  idea: This part of the test holds when `{code}` does, and fails in just the opposite cases. That decides which of the
    two kinds of case it picks out.
  edits:
    - { before: $a == $b, after: $a != $b }
    - { before: $a != $b, after: $a == $b }
    - { before: not $a, after: $a }
    - { before: $a, after: not $a }

one-sided-test:
  name: A test that looks at one side only
  question: Which values can `{a}` have there, and which way does each go?
  idea: "`{code}` catches a difference in one direction only. When `{a}` is on the other side of `{b}`, it is treated as
    if the two were the same."
  edits:
    - { before: $a <|> $b, after: $a != $b }

wrong-comparison:
  name: The wrong kind of comparison
  question: Which way does that test go for a smaller, an equal and a larger value?
  idea: "`{a}` can be below, equal to or above `{b}`, and `{code}` is true for only some of those three cases."
  edits:
    - { before: $a $op:comparison $b, after: $a $other:comparison $b }

either-for-both:
  name: One test is enough where both must hold
  question: What happens when only one part of that condition holds?
  idea: "`{code}` is true as soon as one of its sides is, even in cases where the other one is false."
  edits:
    - { before: $a or $b, after: $a and $b }

both-for-either:
  name: Both tests are required where one is enough
  question: What happens when only one part of that condition holds?
  idea: "`{code}` needs both of its sides, so it is false in cases where just one of them holds."
  edits:
    - { before: $a and $b, after: $a or $b }

wrong-special-value:
  name: A test for the wrong value
  question: Which value should that test pick out?
  idea: "`{code}` picks out the one value `{n}`, and treats all others alike."
  edits:
    - { before: $a == $n:number, after: $a == $m:number }
    - { before: $a != $n:number, after: $a != $m:number }

wrong-threshold:
  name: A border in the wrong place
  question: At which value should the outcome of that test change?
  idea: "`{code}` draws the border at `{n}`, and that decides which way the values near it go."
  edits:
    - { before: $a $op:comparison $n:number, after: $a $op $m:number }

condition-too-wide:
  name: A condition that lets too much through
  question: Is that test enough to be sure that this is the case you mean?
  idea: "`{a}` is true for the cases that you mean, but also for others, and nothing here tells them apart."
  edits:
    - { before: $a, after: $a and $b }
    - { before: $a, after: $b and $a }
    - { before: $a, after: $a and $b and $c }

condition-too-narrow:
  name: A condition that misses a case
  question: Which cases should that test catch, and does it catch them all?
  idea: "`{a}` covers only some of the cases that belong here. For the others it is false, so they go the same way as
    those that do not belong."
  edits:
    - { before: $a, after: $a or $b }
    - { before: $a, after: $b or $a }
    - { before: $a, after: $a or $b or $c }

needless-requirement:
  name: A condition that asks for too much
  question: Does every case that belongs here pass all parts of that test?
  idea: "`{code}` also demands `{b}`, so it is false whenever that is, even if the rest holds."
  edits:
    - { before: $a and $b, after: $a }
    - { before: $b and $a, after: $a }

needless-alternative:
  name: A condition with an alternative too many
  question: Does every case that passes that test belong here?
  idea: "`{b}` alone is enough to make `{code}` true, even if the rest is false."
  edits:
    - { before: $a or $b, after: $a }
    - { before: $b or $a, after: $a }

# A program that is right, but runs out of time on large inputs. The place is measured, by counting passes and calls.

slow-loop:
  name: A loop that does too much work
  question: How many passes would it take for an input a hundred times as large?
  idea: The loop on line {line} makes more passes than there is time for. Look for passes that cannot change the answer,
    and for results that are worked out again when they could be kept. It may take another method, not a small change.

slow-recursion:
  name: A function that calls itself too often
  question: Is it ever called twice with the same arguments?
  idea: The function on line {line} is called more often than there is time for. Draw the calls for a small input, and
    look for any that repeat. A result that is kept need not be worked out again.

# Output whose values are right and whose text is not. Rung finds these by comparing the print statements before and
# after the step.
# docs/causes.md says how to read and add an entry.

missing-line-end:
  name: A line of output that is not ended
  question: Where does each line of your output end?
  idea: The expected output ends a line where yours does not. A line end is a character like any other, and the tests
    compare it although you cannot see it.

extra-line-end:
  name: A line end too many
  question: Where does each line of your output end?
  idea: Your output ends a line where the expected one does not. The tests compare line ends too, although you cannot
    see them.

missing-space:
  name: A gap missing from the output
  question: What stands between the items in your output, and in the expected one?
  idea: Your output has less blank space than the expected one. A gap appears only where you print one, and the tests
    compare gaps too.

extra-space:
  name: A gap too many in the output
  question: Where does your output have blanks, and where does the expected one?
  idea: Your output has blank space where the expected one has less, or none. The tests compare that too, although it is
    hard to see.

wrong-separator:
  name: The wrong kind of gap in the output
  question: What stands between the items in your output, and in the expected one?
  idea: Your output has another kind of gap than the expected one. A space, a tab and a line end are three different
    characters to the tests.

misplaced-spacing:
  name: A gap in the wrong place
  question: Where does your output have blanks and line ends, and where does the expected one?
  idea:
    Your program prints a blank or a line end at another point than the expected output has it, and the tests compare
    those too.

stray-separator:
  name: A separator after the last item
  question: What is at the very start and the very end of each line that you print?
  idea: Your program prints a gap with every item, but gaps belong only between items. That leaves one too many at the
    edge, and the tests notice it.

trailing-blank:
  name: A blank at the end of a line
  question: What is at the very end of each line that you print?
  idea: Your program still prints a space or a tab after the last item of a line. The expected line ends with that item,
    and the tests notice the difference.

decimal-places:
  name: The wrong number of decimals
  question: How many digits after the point does the problem show?
  idea: "`{format}` prints another number of decimals than the problem asks for. The tests compare the digits that are
    printed, not the value behind them."

output-format:
  name: A value printed in the wrong form
  question: How exactly does the problem write that value?
  idea: "`{format}` does not write the value in the form that the problem shows. The tests compare the characters that
    are printed, padding included."

wrong-case:
  name: Capital and small letters in the output
  question: How does your text compare with the expected one, letter by letter?
  idea:
    Your program prints `{text}`. The expected output has the same letters in another case, and to the tests a capital
    is a different character.

wrong-words:
  name: Output that is worded differently
  question: How does your text compare with the expected one, letter by letter?
  idea: Your program prints `{text}` where the expected output has something else. The tests compare the text itself, so
    its words, spelling and punctuation must be those of the problem.

extra-text:
  name: Text that was not asked for
  question: Which part of your output is not in the expected one?
  idea: Your program prints `{text}`, which the expected output does not have there. The tests compare all that is
    printed, so anything extra makes it wrong.

missing-text:
  name: Text missing from the output
  question: Which part of the expected output is not in yours?
  idea:
    The expected output has text at this point that your program does not print. The tests compare all of it, not just
    the values.

# Output whose values are right and whose text is not. Rung finds these by comparing the print statements before and
# after the step.
# docs/causes.md says how to read and add an entry.

missing-line-end:
  name: A line of output that is not ended
  question: Where does each line of your output end?
  idea: Your program prints only the line ends that it is told to, and it prints none at a point where the expected
    output has one. That comes from the print on line {printer}. The tests compare character for character, and a line
    end is a character, although you cannot see it.

extra-line-end:
  name: A line end too many
  question: Where does each line of your output end?
  idea: Your program ends a line where the expected output does not. That comes from the print on line {printer}. The
    tests compare character for character, and a line end is a character, although you cannot see it.

missing-space:
  name: A gap missing from the output
  question: What stands between the items in your output, and in the expected one?
  idea: A gap appears only where your program prints one, and it prints too little blank space. That comes from the
    print on line {printer}. The tests compare character for character, blanks too.

extra-space:
  name: A gap too many in the output
  question: Where does your output have blanks, and where does the expected one?
  idea: Every blank that your program is told to print comes out, also one that only stands between quotes for looks.
    That comes from the print on line {printer}. The tests compare character for character, so a blank too many makes
    the output wrong.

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
    edge, and the tests compare character for character.

trailing-blank:
  name: A blank at the end of a line
  question: What is at the very end of each line that you print?
  idea: Your program still prints a space or a tab after the last item of a line. That comes from the print on line
    {printer}. The tests compare character for character, and the expected line ends with that item.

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

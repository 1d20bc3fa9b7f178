# Where a run goes wrong, from comparing it with correct programs. That need not be the line to change.
# docs/causes.md says how to read and add an entry.

wrong-output:
  name: Wrong output
  seen: On the failing test, the first wrong output is printed there. The mistake may be made earlier.
  question: What should be printed at that moment?
  idea: Work the test out on paper. Should this line run at that moment? If so, compare what it prints with what is
    wanted, blanks and line ends too. If not, check the conditions that lead to it.

wrong-printed-value:
  name: A wrong value printed
  seen: On the failing test, the first wrong output is printed there. It comes from `{value}`.
  question: What should it be at that moment?
  idea: Work the test out on paper, and print `{value}` each time that your program changes it. The first change that
    differs from your working is where to look.

wrong-output-set-once:
  name: A wrong value printed, set in one place
  seen: On the failing test, the first wrong output is printed there. What it prints is set on line {lines}.
  question: Is the value right when it is set?
  idea: Work the test out on paper, and print the value just after line {lines}. If it is right there, the wrong thing
    is used afterwards. If not, check what line {lines} is given, and when it runs.

wrong-output-set-often:
  name: A wrong value printed, set in several places
  seen: On the failing test, the first wrong output is printed there. What it prints is set on lines {lines}.
  question: After which of them is the value first wrong?
  idea: Work the test out on paper, and print the value just after each of lines {lines}. The first that differs from
    your working, or runs when it should not, is where to look.

extra-output:
  name: Output after the answer
  seen: On the failing test, all the right output has been printed already when this line prints more.
  question: Where should the output end?
  idea: Why does your program get here again, or at all? Check where its loop ends, and whether the problem asks for
    this output.

short-output:
  name: Output that stops early
  seen: On the failing test, your output is right as far as it goes. This line prints the last of it, and the rest never
    comes.
  question: What should be printed next?
  idea: Work the test out on paper. Which line should print next? Is a loop missing, or does a loop or condition keep
    that line from running?

wrong-result:
  name: A wrong result
  seen: On the failing test, the wrong answer is returned there.
  question: What should the answer be at that moment?
  idea: Work the test out on paper. Should the function stop at this line? If so, check each part of what it returns. If
    not, check the conditions that lead here.

wrong-result-set-once:
  name: A wrong result, set in one place
  seen: On the failing test, the wrong answer is returned there. What it uses is set on line {lines}.
  question: Is the value right when it is set?
  idea: Work the test out on paper, and print the value just after line {lines}. If it is right there, the wrong thing
    is used afterwards. If not, check what line {lines} is given, and when it runs.

wrong-result-set-often:
  name: A wrong result, set in several places
  seen: On the failing test, the wrong answer is returned there. What it uses is set on lines {lines}.
  question: After which of them is the value first wrong?
  idea: Work the test out on paper, and print the value just after each of lines {lines}. The first that differs from
    your working, or runs when it should not, is where to look.

failing-branch:
  name: One kind of input goes wrong
  seen: "I tried many inputs. Every one that gets to this line ends in a wrong answer, and most of the others come out
    right. The line itself may be right: it shows which kind of input goes wrong."
  question: What is special about the inputs that get there?
  idea: Make up a small input that takes this branch, and work it out on paper. Print your variables before and after
    the branch, and find the first value that differs.

failing-line:
  name: Only failing tests get there
  seen: I followed the calls that the tests make. The failing test gets to this line, and none of those that pass does.
  question: Should the failing test get there? If so, what should happen next?
  idea:
    Work the failing test out on paper. If it should not get to this line, check the condition that leads here. If it
    should, compare what this part does with what the task asks for in that case.

likely-line:
  name: Likely line
  seen: I found no change that I would suggest. Of all the lines, my trials point most to this one, though I may be wrong.
  question: What should this line do for the failing test, and what does it do?
  idea:
    Work the failing test out on paper as far as this line. Then print the values that it uses, and compare them with
    yours.

promising-line:
  name: Changes there mend tests
  seen: I tried many small changes. Those on this line put the most failing tests right, though none is one that I would
    suggest.
  question: Which cases should this line deal with, and which does it miss?
  idea:
    Say in words what this line should do. Then work the failing test out on paper, and compare that with what the line
    does each time that it runs.

failing-function:
  name: One function's tests fail
  seen: Tests that use `{name}` fail far more often than the others, so start there and follow what it calls.
  question: What should it do on the failing test, and what does it do?
  idea:
    Read what the task says of `{name}` once more, and work the failing test out on paper. Print your variables after each
    step of it. The bug is just before the first value that differs.

wrong-function:
  name: One function is wrong
  seen: With a correct `{name}` in place of yours, the rest of your program passes every test.
  question: What should it give for a small example, and what does it give?
  idea: Try `{name}` on a small example that you have worked out on paper, and print its variables after each step. The
    bug is just before the first value that differs.

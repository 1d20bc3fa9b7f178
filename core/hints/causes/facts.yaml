# Mistakes that the text of a program shows.
# docs/causes.md says how to read and add an entry.

not-started:
  name: A function not written yet
  seen: "`{name}` is not written yet."
  question: What is it given, and what must come out?
  idea: "Start `{name}` with the simplest case: what is it given, and what must come out? Get that one example right
    before you think of the others."

never-called:
  name: A function that is never called
  seen: Nothing in `{name}` ever runs.
  question: Which line of your program runs first?
  idea: Defining a function only gives it a name. It runs when something calls it, and nothing calls `{name}`.

main-guard:
  name: A misspelt main guard
  seen: The code under this test never runs.
  question: What are the two sides of the test, letter for letter?
  idea: Both sides of this test must be spelt exactly as Python spells them, with every underscore, and quotes on one
    side only.

misnamed-function:
  name: A function with the wrong name
  seen: The tests never reach `{name}`.
  question: Which name do the tests use?
  idea: The tests use the name that the problem gives. Yours must match it letter for letter.

own-driver:
  name: Trial code that runs with the tests
  seen: This code is outside any function, so it runs in every test, before the test itself.
  question: What does it read or print?
  idea: The tests call your function themselves. Your own code for trying it out reads or prints things that they do not
    expect, so it must not run with them.

prompt-printed:
  name: A prompt in the output
  seen: This prompt ends up in your output.
  question: Is it in the output that the problem shows?
  idea: The tests compare everything that is printed, and a prompt is printed too. Nobody is at the keyboard, so read
    without asking.

several-readers:
  name: Several readers of one input
  seen: Your program makes more than one Scanner or reader for the same input.
  question: What is left for the second one to read?
  idea: The first Scanner takes in far more input than it hands out, and leaves none for the next. That only shows when
    the input is not typed. Make one, and use it throughout.

stray-semicolon:
  name: A semicolon that ends an if or a loop
  seen: The line after this `{name}` does not depend on its condition.
  question: Which statement is its body?
  idea: A semicolon alone is a whole statement that does nothing. Straight after the brackets, it becomes the body of
    the `{name}`.

not-called:
  name: A function named but not called
  seen: "`{code}` is named here, but nothing happens."
  question: What makes a function run?
  idea: Naming a function does not run it. It has to be called, even if it takes no arguments.

square-call:
  name: Square brackets on a function
  seen: "`{code}` is a function, and here it is used as if it were a list."
  question: What do square brackets do?
  idea: Square brackets pick an item out. Calling a function takes another kind.

gives-nothing:
  name: Using the result of a method that gives None
  seen: What `{name}` gives back is used here, and that is always None.
  question: What did you expect it to give?
  idea: "`{name}` changes the collection itself and returns nothing. So what uses its result gets None, and not the
    changed collection."

result-unused:
  name: A result thrown away
  seen: "`{code}` works out a value, which is then lost."
  question: Where does that value go?
  idea: "This call changes nothing: it gives back a new value. That value has to be kept or passed on."

prints-not-returns:
  name: Printing in place of returning
  seen: "`{name}` shows its answer on the screen, but its caller gets None."
  question: How does the caller get the answer?
  idea: Printing is for a person to read. A function hands its answer to the code that called it by returning it.

never-returns:
  name: A function that returns nothing
  seen: Whatever `{name}` works out, its caller gets None.
  question: How does the caller get the answer?
  idea: A function gives back only what it returns. Which value is the answer, and at what point is it complete?

open-end:
  name: A path with no return
  seen: On {which} input, `{name}` reaches its end without a return, and so gives None.
  question: Which way through the function meets no return?
  idea: Every way through a function needs an answer. When does none of your returns run? Think of a loop that finds
    nothing, or has nothing to go through.

stuck-loop:
  name: A loop whose condition never changes
  seen: "Once this loop starts it cannot end: nothing in it changes `{code}`."
  question: What is different after one pass?
  idea: Each pass must change something that the condition tests. Which variable should move on, and which one does?

first-pass:
  name: Leaving a loop on its first pass
  seen: "The loop never gets to a second pass: every way through its body leaves it."
  question: Can the first item alone settle the answer?
  idea: An answer that depends on all the items can only be given once the loop has seen them all. Leave early only when
    one item settles it.

reset-in-loop:
  name: Starting again in every pass
  seen: "`{name}` starts again on every pass, so after the loop it holds only what the last pass added."
  question: What does it hold at the start of the second pass?
  idea: Something that a loop builds up gets its starting value once, before the loop.

reopened-file:
  name: A file emptied in every pass
  seen: Line {at} opens the file for writing on every pass of the loop.
  question: What happens to what a file holds when it is opened for writing?
  idea: Opening a file for writing empties it, so only what the last pass wrote is left. A file that a loop fills is
    opened once.

never-reset:
  name: Not starting afresh in each pass
  seen: When the inner loop starts again, `{name}` still holds what it gathered the time before.
  question: What should it hold when the second round begins?
  idea: Something that is worked out afresh for each pass of the outer loop must get its starting value in each pass.

changed-while-iterated:
  name: Changing a list while going through it
  seen: "`{name}` changes length while this loop is going through it."
  question: Which item does the loop get next, after such a change?
  idea: When an item is added or removed the others shift, and the loop loses its place. Go through one list, and change
    another.

retested:
  name: Testing a value that has just changed
  seen: The branch on line {earlierLine} can change `{name}`, and if it does, the test on line {line} sees the new value.
  question: Which of the tests should apply to one value?
  idea: Separate `if`s are all tried, one after another, so a later one can act on what an earlier one has just set. If
    only one should apply, they must be branches of one choice.

dead-branch:
  name: A branch that cannot run
  seen:
    "The branch on line {line} can never run: whenever its test is true, an earlier one, as on line {earlierLine}, has
    already been taken."
  question: Which value should get to that branch, and where does it go?
  idea: Only the first true test of a chain counts. Each test must tell its case from the later ones, or the narrower
    case must come first.

true-for-all:
  name: A condition that is always true
  seen: "`{code}` is true whatever `{name}` is."
  question: Which value should make it false?
  idea: With "or", one true side is enough. Try to find a value that makes every side false, and think whether you meant
    that all must hold.

true-for-none:
  name: A condition that is never true
  seen: "`{code}` is false whatever `{name}` is."
  question: Which value should make it true?
  idea: With "and", every side must hold at once, and no value can do that here. Think whether one side should be enough.

uncompared-value:
  name: Half a comparison
  seen: "`{code}` is never compared with `{name}`: it counts as true or false all by itself."
  question: What is each side of the condition by itself?
  idea: Each side of an "or" or an "and" must be a whole test. The comparison on the left does not carry over.

string-identity:
  name: Comparing strings by identity
  seen: "`{code}` does not look at the letters of the two strings."
  question: What does it compare?
  idea: For objects, this operator asks whether they are the very same one. Strings with the same text are compared by a
    method.

unequal-lengths:
  name: Comparing texts of different lengths
  seen: "`{code}` can never be equal to `{word}`: they differ in length."
  question: How many characters has each side?
  idea: Count the characters on each side. A piece that is cut from one position to another leaves the second one out.

empty-test-in-loop:
  name: Testing for no items inside the loop
  seen: "This test is never true: when `{name}` is empty, the body of the loop does not run at all."
  question: What does your code do when there are no items?
  idea: A loop over nothing makes no passes, so that case has to be dealt with outside it.

own-item-test:
  name: Looking for an item in its own list
  seen: "This test comes out the same every time: the item has just been taken from `{name}`."
  question: Which item should make it come out the other way?
  idea: Every item of a list is in that list. Which collection did you mean to look in?

integer-division:
  name: Integer division drops the fraction
  seen: "`{code}` divides one whole number by another, so the fraction is lost."
  question: What does that division give when it does not come out even?
  idea: When both sides of a division are whole numbers, so is its result, wherever that goes afterwards. The fraction
    is cut off, not rounded.

changes-parameter:
  name: Changing a parameter
  seen: "The change to `{name}` is gone when `{within}` ends: the caller never sees it."
  question: What does the caller hold afterwards?
  idea: A parameter is only a copy of what was passed. To reach the caller, the function must work on the original, or
    return the new value.

changes-item:
  name: Changing the variable of a loop
  seen: This changes `{name}`, but not the collection that the loop goes through.
  question: What is in the collection after the loop?
  idea: The variable of the loop is a copy, which the next pass replaces. Check what you meant to change, and change
    that itself.

changes-copy:
  name: Changing a copy
  seen: "`{name}` is a copy, so changing it leaves the original as it was."
  question: What does the original hold afterwards?
  idea: Setting one variable from another copies the whole value. To change the original, refer to it instead of copying
    it.

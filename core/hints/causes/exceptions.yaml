# Exceptions in Python and Java, and loops that do not end.
# docs/causes.md says how to read and add an entry.

crash:
  name: A crash
  seen: Your program crashes there.
  question: What does each value on that line hold at that moment?
  idea: Print the values that this line uses, just before it. Which is not what you expected, and where was it set?

bad-index:
  name: A position that does not exist
  seen: On {which} input, `{code}` asks for a position that does not exist.
  question: Which positions are there, and which does it ask for?
  idea: Positions run from 0 to one less than the length, and something empty has none. Work out the smallest and the
    largest position that this can ask for.

missing-key:
  name: A key that is not there
  seen: On {which} input, `{code}` looks up a key that is not there.
  question: When is that key first put in?
  idea: A key must be put in before it can be read or added to. What should happen the first time that one is met?

unset-local:
  name: A variable used before it is set
  seen: On {which} input, the program reaches `{code}` before that has been given a value.
  question: Which line should have set it, and does that line always run?
  idea: A variable that a function sets has no value until that line has run. A loop may run no times, and an `if` may
    be skipped.

unknown-name:
  name: An unknown name
  seen: Python does not know the name `{code}` at that point.
  question: Where does that name get its meaning?
  idea: A name must be set, defined or imported before it is used, and spelt the same way each time. Compare it with the
    names that you have.

no-value:
  name: A value that is not there (None or null)
  seen: On {which} input, `{code}` works with a value that is not there (None or null).
  question: Where did that value come from?
  idea: "Find where that value came from: a function that returned nothing, or a variable that was never given a real
    value."

zero-divisor:
  name: Division by zero
  seen: On {which} input, `{code}` divides by zero.
  question: When is the divisor 0?
  idea: Work out when the divisor is 0. Either it is the wrong divisor, or that case needs an answer of its own.

endless-recursion:
  name: Recursion that never ends
  seen: On {which} input, the calls at `{code}` go deeper and deeper.
  question: Which call should be the last one?
  idea: A function that calls itself needs a case in which it stops, and each call must come nearer to that case.

input-used-up:
  name: Reading past the end of the input
  seen: "`{code}` tries to read when there is no input left."
  question: How many values are given, and how many does your program read?
  idea: A test gives exactly the input that the problem describes, and nobody types more. Count what you read against
    what is given.

not-a-number:
  name: Text that is not a number
  seen: On {which} input, `{code}` is given text that is not the kind of number it expects.
  question: What text is it given, exactly?
  idea: Look at how the input is laid out. A line may hold several values, a word, or a number with a decimal point.

empty-collection:
  name: Choosing from no items
  seen: On {which} input, `{code}` has no items to choose from.
  question: When is it empty?
  idea: Nothing is the largest or smallest of no items. Work out when it is empty there, and what the answer should be
    then.

absent-item:
  name: Looking for an item that is not there
  seen: On {which} input, `{code}` looks for an item that is not there.
  question: What is it asked to find, and what is there?
  idea: This searches by value, not by position. Check what it is given, and whether that has already been taken out.

wrong-unpacking:
  name: The wrong number of values to unpack
  seen: On {which} input, `{code}` has more or fewer values than names to put them in.
  question: How many values are there?
  idea: There must be exactly one name for each value. Print what is being taken apart, and count its parts.

wrong-arguments:
  name: The wrong arguments
  seen: At `{code}`, a function is not given the arguments that it takes.
  question: What does the function take, and what is it given?
  idea: "Compare the call with the definition of the function: each parameter needs one argument, in the same order."

not-a-function:
  name: Calling what is not a function
  seen: At `{code}`, the program calls something that is not a function.
  question: What is the thing before the brackets?
  idea: Round brackets after a value call it. Check the kind of brackets, a missing operator, and whether a variable has
    taken the name of a function.

no-such-member:
  name: A method or field that does not exist
  seen: At `{code}`, the value before the dot has nothing of that name.
  question: What type is the value before the dot?
  idea: Each type has its own methods. Check what type this value really has, and the spelling after the dot.

type-mismatch:
  name: A value of the wrong type
  seen: At `{code}`, a value is not of a type that this works with.
  question: What type is each value there?
  idea: A value gets there that cannot be used in that way. Work out its type, and where it comes from. Either it is
    used wrongly, or the wrong thing was stored or passed on before.

endless-loop:
  name: A loop that never ends
  seen: On {which} input, the program is still going round this loop when it is stopped.
  question: What would have to happen for it to end?
  idea: Every pass must bring the loop nearer to its end, whichever branch it takes. Follow a few passes by hand, and
    watch what its condition depends on.

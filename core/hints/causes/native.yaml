# Mistakes in C and C++ that the compiler or its sanitizers show.
# docs/causes.md says how to read and add an entry.

past-end:
  name: Past the end of an array
  seen: Line {line} goes past the end of the memory that it may use. It happens in `{access}`. That memory is set aside
    on line {origin}.
  question: How much room is there, and how much is used?
  idea: Memory for n items has places 0 to n - 1, and a single variable has just one. Does this line go further than you
    meant, or is there too little room?

loop-too-far:
  name: A loop that runs past the end of an array
  seen: Line {line} goes past the end of an array. It happens in `{access}`.
  question: Which position does the last pass of the loop use?
  idea: An array of n items has places 0 to n - 1, and the loop goes one beyond them.

too-small:
  name: An array that is too small
  seen: Line {line} goes past the end of an array. It happens in `{access}`. That memory is set aside on line {origin}.
  question: How many places has it, and how many are used?
  idea: Places count from 0, so an array of n items ends at n - 1. Either this one is too small for what it must hold,
    or the code goes further in it than you meant.

room-for-one:
  name: Room for only one item
  seen: Line {line} uses more memory than `malloc` was asked for. That memory is set aside on line {origin}.
  question: How many items is there room for?
  idea: You ask for room for one item, and then use it as an array. The size must cover every place that you use.

size-in-items:
  name: A size in items, not bytes
  seen: Line {line} uses more memory than `malloc` was asked for. That memory is set aside on line {origin}.
  question: How much does `malloc` give you there?
  idea: "`malloc` counts bytes, not items, and each of these items takes several bytes."

size-of-size:
  name: The size of a number in place of the number
  seen: Line {line} uses more memory than `malloc` was asked for. That memory is set aside on line {origin}.
  question: How much does `malloc` give you there?
  idea: "`sizeof` of a number gives the few bytes that hold the number, whatever its value."

size-of-wrong-type:
  name: The size of the wrong type
  seen: Line {line} uses more memory than `malloc` was asked for. That memory is set aside on line {origin}.
  question: How large is the thing that you keep there?
  idea: The size must be that of the thing pointed to. Here `sizeof` measures another type, which is smaller.

before-start:
  name: Before the start of an array
  seen: Line {line} uses a position before the start of an array. It happens in `{access}`.
  question: How small can that position get?
  idea: The first place of an array is 0. Work out when this position drops below that, and what should happen then.

before-first-pass:
  name: Looking back from the first item
  seen: Line {line} uses a position before the start of an array. It happens in `{access}`.
  question: Which position is that on the first pass of the loop?
  idea: The first item has none before it, so the first pass cannot look back and needs handling of its own.

negative-remainder:
  name: A negative remainder as a position
  seen: Line {line} uses a position before the start of an array. It happens in `{access}`.
  question: How small can that position get?
  idea: The remainder of a negative number is negative, so `%` alone does not wrap round when you count down past 0.

unterminated:
  name: A string with no end
  seen: Line {line} reads a string that has no end, and runs off its array. The string is `{name}`.
  question: How does the program know where the string stops?
  idea: A string ends at a zero character. Check that this one is filled at all, and that its end is marked and has room.

empty-container:
  name: An item of an empty container
  seen: Line {line} uses an item of a container that is still empty. The container is `{pointer}`.
  question: How many items has it at that moment?
  idea: "`[]` reaches only the items that are already there. A container must get its size or its items first."

out-of-range:
  name: A position outside a container
  seen: Line {line} asks for a position that does not exist.
  question: Which positions are there, and which does it ask for?
  idea: Print the values that this line uses, just before it, and see where they come from.

array-size:
  name: An array with a negative size
  seen: The array on line {line} gets a negative size.
  question: What is its size when that line runs?
  idea: An array takes its size when its declaration runs. What is the size at that moment?

sized-too-early:
  name: An array sized before its size is known
  seen: The array on line {line} takes its size from `{name}`, which has no value yet.
  question: What does the size hold when that line runs?
  idea: An array takes its size when its declaration runs, and does not grow later. The size must be known first.

size-of-pointer:
  name: The size of a pointer in place of an array
  seen: On line {line}, `sizeof` measures a pointer and not the array behind it.
  question: What number does that give?
  idea: A function gets only the address of an array. It must learn the length in some other way.

null-pointer:
  name: Following a null pointer
  seen: Line {line} follows a pointer that is NULL. The pointer is `{pointer}`.
  question: Where does that pointer get its value?
  idea: NULL points to nothing. Should this pointer have been given memory or an address first? If it may rightly be
    NULL here, what should your code do then?

never-allocated:
  name: A pointer with no memory behind it
  seen: Line {line} follows a pointer that does not point to any memory yet. The pointer is `{pointer}`.
  question: What does it point to?
  idea: Declaring a pointer makes no room for the thing that it points to. That memory has to be set aside first.

unset-pointer:
  name: A pointer that was never set
  seen: Line {line} follows a pointer that was never given a value.
  question: Where should that pointer get its value?
  idea: New memory holds leftovers, not NULL. Every pointer in it needs a value before it is read, the last link of a
    list too.

wild-pointer:
  name: A stray address
  seen: Line {line} uses an address that is not part of the memory of your program.
  question: Where does that address come from?
  idea: Print the values that this line uses, just before it, and see where they come from.

use-after-free:
  name: Using freed memory
  seen: Line {line} uses memory that has already been freed. It was freed on line {freed}.
  question: What still leads to that memory?
  idea: Freed memory is no longer yours. Take all that you need from it first, and free it only when nothing leads to it
    any more.

double-free:
  name: Freeing twice
  seen: Line {line} frees memory that has already been freed.
  question: When was it freed the first time?
  idea: Each block is freed once. Which pointer still leads to this one after the first time?

bad-free:
  name: Freeing what was not allocated
  seen: Line {line} frees an address that did not come from an allocation.
  question: What does that pointer point to?
  idea: Only the very address that an allocation gave can be freed. Where does this pointer get its value?

out-of-scope:
  name: A variable whose block has ended
  seen: Line {line} uses a variable whose block has already ended.
  question: Where does that variable end?
  idea: A local variable ends at its closing brace, even if a pointer to it is kept.

local-address:
  name: Returning the address of a local variable
  seen: Line {line} returns the address of `{name}`, which stops existing when the function returns.
  question: What is at that address afterwards?
  idea: Local variables end with their function. What the caller is to use needs memory that lasts longer.

unset-variable:
  name: A variable with no starting value
  seen: Line {line} can use `{name}` before it has been given a value.
  question: What does it hold the first time that it is used?
  idea: "A local variable does not start at 0: it holds whatever was left in memory. What should `{name}` be at first?"

unset-number:
  name: A number that was never set
  seen: Line {line} uses a number that has not been given a value.
  question: Where does each value on that line come from?
  idea: "Local variables and new memory hold leftovers. Follow this input by hand: where should each value on this line
    have been set?"

unset-array:
  name: An array with no starting values
  seen: Line {line} can use an item of `{name}` before it has been given a value.
  question: What does that item hold the first time that it is used?
  idea: "The items of a local array do not start at 0: they hold whatever was left in memory."

unset-sum:
  name: A sum that starts from leftovers
  seen: Line {line} adds to a part of `{name}` that has not been given a value. That memory comes from line {origin}.
  question: What is there before the first addition?
  idea: "`malloc` does not clear the memory that it gives you, so a sum kept there starts from leftovers."

unset-block:
  name: New memory read before it is set
  seen: Part of the memory that `{name}` gets on line {origin} is read before it has been given a value.
  question: Which parts of it does your code set?
  idea: "`malloc` does not clear the memory that it gives you. Follow one input by hand: is every item and field set, on
    every path?"

declared-again:
  name: A variable declared again
  seen: Line {line} makes a new `{name}`, and reads it before it has a value.
  question: How many variables of that name are there?
  idea: A type in front of a name declares a new variable, which hides the one that you already have.

no-return:
  name: A function that ends without a value
  seen: A function reaches its end, on line {line}, without returning a value. The function is `{name}`.
  question: What does its caller get?
  idea: The caller uses the result, and gets leftovers. Every path through the function must hand a value back.

needless-type:
  name: A promised value that never comes
  seen: A function promises a value, and reaches its end on line {line} without one. The function is `{name}`.
  question: What does the function say that it gives?
  idea: In C++ that can crash even if nobody uses the value. The return type should say what the function really gives.

void-main:
  name: A main function that returns nothing
  seen: "`main` returns nothing, so your program ends with a leftover exit status, which counts as a failure."
  question: How does a program say that all went well?
  idea: What `main` returns is the exit status, and zero means that all went well.

recursion:
  name: Recursion that fills the stack
  seen: The call on line {line} repeats until the stack is full.
  question: Which call should be the last one?
  idea: A recursion needs a case that stops it, tested before the call, and every call must come nearer to that case.

stack-full:
  name: Local variables that are too large
  seen: Line {line} needs more room for local variables than there is.
  question: How many bytes do they take?
  idea: Local variables share a few megabytes. A very large array has to live somewhere else, or be smaller.

abort:
  name: An exception or a failed check
  seen: Your program is stopped on line {line}, by an exception or a failed check.
  question: What does each value on that line hold at that moment?
  idea: Print the values that this line uses, just before it, and see where they come from.

division-by-zero:
  name: Division by zero
  seen: Line {line} divides by zero.
  question: When is the divisor 0?
  idea: Work out when the divisor is 0. Is it computed wrongly, or does that case need handling of its own?

overflow:
  name: Overflow
  seen: A result on line {line} is too large for its type.
  question: How large do the values there get?
  idea: Each type holds only a limited range, and an `int` ends at about two billion. Print the values that this line
    uses. If they are not what you meant, the mistake is earlier. Only if they are right does it need a wider type.

too-narrow:
  name: A type that is too narrow
  seen: A number there does not fit in its type.
  question: How large can the numbers in the input be?
  idea: An `int` ends at about two billion. Larger numbers need a wider type, wherever they are read, kept or printed.

missing-address:
  name: A value given to scanf in place of an address
  seen: On line {line}, `scanf` gets the value of `{value}`, and so cannot store anything there.
  question: Where should the value that is read go?
  idea: "`scanf` needs to know where a variable is, not what it holds."

address-printed:
  name: An address printed in place of a value
  seen: Line {line} prints where a variable is, not what it holds.
  question: What exactly is handed over to be printed?
  idea: "`scanf` needs addresses, but `printf` needs the values themselves."

wrong-conversion:
  name: A format that does not fit the type
  seen: On line {line}, the format does not fit the type of `{value}`.
  question: What type does the format expect?
  idea: Each type has its own conversion, and nothing is converted for you. With the wrong one the bytes are misread.

format-punctuation:
  name: Text in a scanf format
  seen: On line {line}, `scanf` stops reading part of the way through its format.
  question: Does the input look like the format, character by character?
  idea: Any other text in a format, such as a comma, must be in the input too. Here it is not, so reading stops at it.

missing-argument:
  name: A conversion with no value
  seen: The format on line {line} has more conversions than there are values after it.
  question: Which value goes with each conversion?
  idea: Each conversion takes one value, in order.

strings-compared:
  name: Comparing the addresses of strings
  seen: The comparison on line {line} looks at where the string is stored, not at its letters.
  question: When would the two sides be equal?
  idea: "`==` and `!=` cannot compare C strings. A library function does that, and a word goes in double quotes. Check
    your other comparisons too."

string-for-character:
  name: A string in place of a character
  seen: Line {line} uses a string where a single character is needed.
  question: What type is each value there?
  idea: Double quotes make a string, even around one letter. A character is written differently.

character-for-string:
  name: An array compared with a character
  seen: Line {line} compares a whole array with a single character.
  question: What type is each side?
  idea: The name of an array stands for its address. Only one of its items can equal a character.

assignment-as-test:
  name: An assignment in place of a comparison
  seen: The condition on line {line} changes the thing that it should be testing.
  question: What does the variable hold after the condition?
  idea: A single `=` stores a value. It does not compare.

chained-comparison:
  name: A chain of comparisons
  seen: The condition on line {line} does not mean what it would in mathematics.
  question: Which part is worked out first, and what does it give?
  idea: The first comparison gives 0 or 1, and that is what the second one compares. Each needs to be a test of its own.

missing-break:
  name: Falling into the next case
  seen: After line {line}, your program runs on into the next case.
  question: Where should this case end?
  idea: A `case` is only a place to start. The `switch` goes on through the cases below until something leaves it.

no-effect:
  name: A statement with no effect
  seen: The statement on line {line} changes nothing.
  question: What is different after it has run?
  idea: It works out a value and then drops it. Should it store something, or call something?

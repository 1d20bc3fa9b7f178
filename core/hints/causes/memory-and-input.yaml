# Mistakes with structs, linked lists, C strings and the reading of input, and slips of the pen.
# docs/causes.md says how to read and add an entry.

member-left-unset:
  name: A member that one branch does not set
  seen: The branch around line {at} gives no value to `{code}`, though another branch does, and it is printed for every item.
  question: What does it hold when that branch runs?
  idea: Each item of an array has members of its own. One that should stay as it was in the item before must still be
    copied from there.

not-carried:
  name: A running total that is not carried over
  seen: Line {line} adds to `{code}`, which has not been given a value. Each pass works on a different item.
  question: What is in it just before the addition?
  idea: Nothing passes from one item of an array to the next by itself. If the total should go on from the item before,
    the new item must start from that one.

unset-member:
  name: A member with no starting value
  seen: Line {line} adds to `{code}`, which nothing has given a value.
  question: What should it be before the first addition?
  idea: The members of a local struct do not start at 0. Each item needs its own starting value.

same-item:
  name: The same item on every pass
  seen: Every pass of this loop uses the first item that `{name}` points to.
  question: Which item should the second pass use?
  idea: "`->` goes to the one item that a pointer points to. To reach the others, say which one you mean."

moved-pointer:
  name: Returning a pointer that has moved
  seen: By line {at}, `{name}` has been moved on, so it no longer points to the start of its memory.
  question: Which item does the caller get?
  idea: Stepping a pointer loses the place where it began. The caller needs that place, so something must keep it.

filled-and-unread:
  name: Filling one array and using another
  seen: "`{name}` is filled and never read. What is used afterwards is `{other}`."
  question: Which of the two holds your results?
  idea: Two arrays share nothing. The one that you fill must be the one that you go on to use.

self-link:
  name: A node that points to itself
  seen: "`{name}` has just been changed, so line {at} makes the new node point to itself."
  question: What still points to the old first node?
  idea: An assignment loses the old value. The order of these two lines matters.

lost-node:
  name: A new node that never joins the list
  seen: When this function ends, nothing points to the node in `{name}`.
  question: How would the rest of your program find that node?
  idea: A local pointer ends with its function. A node is in a list only once the list's own pointer, or another node,
    points to it.

list-dropped:
  name: A new node that replaces the list
  seen: After line {at}, nothing points to the nodes that `{name}` led to before.
  question: What does the new node point to?
  idea: A list is reached only through its first node. A new first node must lead on to the old one.

local-kept:
  name: Keeping the address of a local variable
  seen: Line {at} keeps the address of `{name}`, which stops existing when the function returns.
  question: What is at that address afterwards?
  idea: Local variables end with their function. What is to be used later needs memory that lasts longer.

hides-global:
  name: A local variable that hides a global
  seen: This declares a second `{name}`. Other functions use the global one, which nothing ever changes.
  question: Which `{name}` does each function see?
  idea: A type before a name makes a new variable. Inside its block, the global of that name is out of reach.

letter-as-variable:
  name: A variable where a letter is meant
  seen: Here `{name}` is a variable that is never given a value. It is not the letter {name}.
  question: What does it hold?
  idea: A variable's name says nothing about its value. C has its own way to write a character.

kept-separator:
  name: A pointer to the separator itself
  question: Which character is `{name}[0]`?
  idea: The search gives the place of the character that it found, so `{name}` starts at that character and not after it.

strcmp-result:
  name: Misreading the result of strcmp
  seen: This test does not ask what it seems to ask of the two strings.
  question: What does `strcmp` give for two equal strings?
  idea: "`strcmp` gives 0, which counts as false, for equal strings. For others it gives some negative or positive
    number, which need not be 1."

newline-kept:
  name: The line end that fgets keeps
  seen: The read on line {at} leaves the end of the line in `{name}`, and it is still there when `{name}` is compared with a word.
  question: How long is the string after the read?
  idea: "`fgets` stores the newline too, and `strcmp` compares every character."

misspelt-word:
  name: A word that the input spells differently
  seen: No public input has the word `{code}`. They have one very like it, which your program never looks for.
  question: How does the input spell it?
  idea: Strings are equal only if every character is, capitals and punctuation too.

digit-code:
  name: A digit's code used as its value
  seen: "`{code}` is read as a character, and then goes into a number."
  question: What number do you get from the text `7`?
  idea: A digit character is stored as a code, which is not the digit's value. The codes of the ten digits follow each
    other in order.

input-left-unread:
  name: Input that is never read
  seen: Your program reads this only once, and the input goes on.
  question: How much input is there, and how does it end?
  idea: Each read takes only the next piece of input. To handle all of it, the reading and the work on it must repeat.

end-of-input-missed:
  name: A loop that misses the end of the input
  seen: This condition is still true when the input has run out.
  question: What does `scanf` give at the end of the input?
  idea: "`scanf` gives the number of values that it read, or `EOF`, which is negative. Any number but 0 counts as true."

extra-print:
  name: A print that the problem does not ask for
  seen: Your output has the right answer, and more lines besides.
  question: Which of the lines does the problem ask for?
  idea: The tests compare everything that you print, so what you print to watch your program counts too.

same-operands:
  name: The same thing on both sides
  seen: Both sides of `{code}` are the same, so its result does not depend on their value.
  question: Which two things did you mean to compare?
  idea: One of the two sides should be something else.

broken-swap:
  name: A swap that loses a value
  seen: "`{name}` was changed on the line before, so this line copies the same value straight back."
  question: Where is the old value of `{name}` now?
  idea: An assignment loses what was there. In a swap, the second half needs the old value.

unlike-members:
  name: Sorting by two different members
  seen: "`{code}` sets one member of an item against a different member of the other."
  question: What should the items be in order of?
  idea: A comparison for sorting must treat both items alike, or the order that comes out means nothing.

usually-wrong-output:
  name: Where the output usually first goes wrong
  seen: On most of the short inputs that I saw your program get wrong, the first wrong output is printed there. The
    mistake may be made earlier.
  question: For which kind of input should this line print something else, or not run at all?
  idea: Work out the smallest and the most unusual inputs on paper. For each, should this line run, and with what value?

end-never-tested:
  name: A reading loop with no test for the end of the input
  seen: This loop reads until it meets a certain character. If the input ends first, it never stops.
  question: What does `getchar` give when there is nothing left?
  idea: The input can end in the middle of this loop. Every loop that reads must also stop there.

reads-blank:
  name: A character read that takes a blank
  seen: "`%c` takes the very next character, even a blank or the end of a line."
  question: Which character comes straight after the value before?
  idea: "`%d` passes over blanks by itself, and `%c` does not. A format can be told to pass over them."

stale-flag:
  name: A flag that is never lowered
  seen: Once one pass of the outer loop has set `{name}`, it stays set for all the passes that follow.
  question: What is it at the start of the second pass?
  idea: A flag that speaks of one pass must start afresh on every pass.

uneven-reset:
  name: A count that restarts from another number
  seen: "`{name}` starts at one number the first time, and at a different one after that."
  question: What should it be when a new count begins?
  idea: The first count and the later ones count the same thing, so they need the same start.

no-case-applies:
  name: Cases that do not cover every input
  seen: Line {line} uses `{name}`, and on some input none of the branches that set it has run.
  question: Which values make every one of those conditions false?
  idea: Between them, the cases must cover every input. Try the values in every order, and with some of them equal.

ties-missed:
  name: Cases that leave out equal values
  question: What happens when two of the values are equal?
  idea: "`<` and `>` are both false for equal values. Exactly one case must apply to every input, ties too."

no-new-node:
  name: A value stored without a new node
  seen: Line {line} stores a value in a node that does not exist. Nothing has given `{pointer}` any memory.
  question: Where should each new value go, and what becomes of the earlier ones?
  idea: Every value needs a node of its own. Set memory aside for one, fill it, and link it to the nodes that are there
    already.

stray-output:
  name: A line too many in the output
  seen: On the failing test, all the right lines are there, but this line prints one that is not wanted.
  question: Should it print at that moment, or at all?
  idea: The tests compare everything that you print. If this print is only there to watch your program, take it out. If
    not, check the conditions and loops that lead to it.

dangling-else:
  name: An else that belongs to another if
  seen: The `else` on line {at} is lined up with the `if` on line {line}, but does not belong to it.
  question: Which `if` does the compiler pair it with?
  idea: An `else` goes with the nearest `if` that has none, whatever the indentation. Only braces can end the inner `if`
    before it.

unbraced-body:
  name: A body of several statements with no braces
  seen: Line {at} is indented as if line {line} controlled it, but it does not.
  question: Where does that body end?
  idea: Without braces, an `if` or a loop controls just one statement. The compiler ignores indentation.

first-letter:
  name: Words told apart by their first letter
  seen: Two branches look only for the first letter `{letter}`, and more than one word of the input begins with it.
  question: Which branch does each of those words take?
  idea: Words that begin alike cannot be told apart by their first letter. Compare the whole word.

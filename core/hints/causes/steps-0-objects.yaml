# Mistakes with objects, exceptions and collections, known by the step that mends them. They come before the entries
# that would match the same steps and say less.
# docs/causes.md says how to read and add an entry.

local-for-field:
  name: A plain variable where a field is meant
  question: Which values must the object still have after this call has ended?
  idea: A bare `{v}` on line {line} does not mean the object's own `{v}`. A method's own variables last only until
    that call ends.
  behind: [unknown-name, unset-local, no-such-member]
  edits:
    - { before: $v:variable, after: self|this .|-> $v }

field-not-set:
  name: A field that the constructor does not set
  question: What does a new object hold, once its constructor has run?
  idea: At this point the constructor leaves a field without the value that later calls need.
  behind: [no-such-member, no-value, unset-variable]
  edits:
    - { in: constructor, after: self|this .|-> $field = $value }

field-start:
  name: An object that starts in the wrong state
  question: What should `{field}` be in an object that has just been made?
  idea: The constructor sets `{field}` to `{first}`, so that is what it holds until something changes it.
  edits:
    - { in: constructor, before: self|this .|-> $field = $first:number, after: self|this .|-> $field = $other }
    - { in: constructor, before: self|this .|-> $field = $first:truth, after: self|this .|-> $field = $other }

method-not-run:
  name: A method that is named and not called
  question: What kind of thing is `{code}`?
  idea: "`{code}` is the method itself. Naming it does not run it, so this is not its result."
  behind: [type-mismatch]
  edits:
    - { before: $a . $method:field, after: $a . $method ( ) }

missing-check:
  name: A case that should be an error and is not
  question: Which inputs does the problem say are errors, and what does your code do with each?
  idea: No test at this point turns one such case away, so it goes on as if it were allowed.
  edits:
    - { after: "if $test : raise ..." }
    - { after: if $test throw ... }
    - { after: "if $test { throw ... }" }

error-as-result:
  name: Returning or printing where an error should be signalled
  question: How does the caller find out that something is wrong?
  idea: Line {line} signals no error, so the caller goes on as if all were well.
  edits:
    - { before: return ..., after: raise|throw ... }
    - { in: output, before: ..., after: raise|throw ... }

wrong-exception:
  name: The wrong type of exception
  question: Which type of exception does the problem ask for in this case?
  idea: Line {line} signals the error with `{type}`. A caller tells one error from another by its type.
  edits:
    - { before: raise|throw $type ( $message ), after: raise|throw $other ( $message ) }
    - { before: throw new $type ( $message ), after: throw new $other ( $message ) }

wrong-message:
  name: An error with the wrong message
  question: What exactly should the message be, letter for letter?
  idea: The message on line {line} is `{message}`. The tests compare its words, capitals and punctuation too.
  edits:
    - { before: raise|throw $type ( $message:text ), after: raise|throw $type ( $other:text ) }
    - { before: throw new $type ( $message:text ), after: throw new $type ( $other:text ) }

key-may-be-absent:
  name: Taking for granted that a key is there
  question: What does `{code}` do the first time that a key is met?
  idea: "`{code}` has no value to fall back on when `{key}` is not in `{d}`."
  behind: [missing-key, no-value, type-mismatch]
  edits:
    - { before: "$d [ $key ]", after: "$d . get|setdefault ( $key ... )" }
    - { before: "$d . get ( $key )", after: "$d . get|getOrDefault ( $key , $default )" }

keys-only:
  name: Going through a dictionary's keys alone
  question: What does a dictionary give when you go through it?
  idea: Going through `{d}` itself gives its keys, and none of its values.
  behind: [wrong-unpacking, type-mismatch]
  edits:
    - { before: $d, after: $d . items|values ( ) }

not-sorted:
  name: Items left in the order in which they came
  question: In which order are the items there, and in which should they be?
  idea: Nothing puts the items in order at this point, so they stay in whatever order they had.
  edits:
    - { before: $a, after: sorted ( $a ) }
    - { before: list ( $a ), after: sorted ( $a ) }
    - { after: $a . sort ( ... ) }
    - { after: "std :: sort ( ... )" }

wrong-end:
  name: Taking an item from the wrong end
  question: Which item does that line take, the oldest or the newest?
  idea: With no position, `{code}` takes the last item.
  edits:
    - { before: $a . pop ( ), after: $a . pop ( 0 ) }
    - { before: $a . pop ( ), after: $a . popleft ( ) }

collection-as-item:
  name: A collection put in as one item
  question: How many items longer is `{a}` after that line?
  idea: "`{code}` adds exactly one item, even when `{item}` itself holds several."
  edits:
    - { before: $a . append ( $item ), after: $a . extend ( $item ) }
    - { before: $a . append ( $item ), after: $a += $item }

never-added:
  name: An item that is never put in
  question: What should each collection hold by that point, and does it?
  idea: Nothing is added at this point, so an item that is needed later is missing.
  edits:
    - { after: $a . append|add|put|push|push_back|insert ( ... ) }

blanks-kept:
  name: Forgetting the blanks around a text
  question: What does that line do with a text that has spaces at an end?
  idea: "`{a}` is used just as it is, with any spaces or line ends at its ends."
  edits:
    - { before: $a, after: $a . strip|lstrip|rstrip|trim ( ) }

split-at-each:
  name: Splitting at one exact separator
  question: Which pieces does that give, exactly?
  idea: "`{code}` cuts at each `{separator}` and nowhere else. Two in a row leave an empty piece between them."
  edits:
    - { before: $a . split ( $separator:text ), after: $a . split ( ) }

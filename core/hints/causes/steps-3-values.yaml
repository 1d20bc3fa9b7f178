# Mistakes in values and expressions, known by the step that mends them.
# docs/causes.md says how to read and add an entry.

reads-one-word:
  name: Reading a word in place of a line
  question: How much of the input does that line read?
  idea: This read stops at the first space, so it takes only one word of the line.
  edits:
    - { before: '"%s"', after: '"%[^\n]"', in: input }
    - { before: 'scanf ( "%s" , $s )', after: fgets|gets ( ... ) }
    - { before: cin >> $s, after: getline ( ... ) }

read-goes-nowhere:
  name: A read that stores nothing
  question: What does `scanf` need to be told, to put a value into a variable?
  idea: "`scanf` needs a format that says what to read, and the address at which to store it. Here it gets `{format}`
    and `{v}`, which do not give it both."
  behind: [unset-variable]
  edits:
    - { before: "scanf ( $format , $v:variable )", after: "scanf ( $other , & $v )" }

input-format:
  name: A format that does not fit the input
  question: What does each variable hold just after that line?
  idea: The format `{format}` decides which characters of the input go into each variable, and where reading stops.
    Spaces and line ends are characters too.
  edits:
    - { in: input, before: $format:format, after: $other:format }

fraction-dropped:
  name: Integer division drops the fraction
  question: What does that division give when it does not come out even?
  idea: In `{code}` both sides are whole numbers, so the fraction is cut off, however large it is.
  edits:
    - { before: ... $a:whole / $b:whole ..., after: ... 0.5|1.0|2.0|double|float|round ... }
    - { before: $a:whole / $b:whole, after: ( $a + $half ) / $b }

wrong-rounding:
  name: Rounding in the wrong way
  question: What happens there to a value that is not a whole number?
  idea: "`{a}` is used here as it is, and is not taken to the nearest whole number first."
  edits:
    - { before: $a, after: $a + 0.5 }
    - { before: $a, after: ( int ) ( $a + 0.5 ) }
    - { before: $a, after: int|floor ( $a + 0.5 ) }
    - { before: $a, after: round ( $a ) }

real-division:
  name: A division that keeps the fraction
  question: What type of number does that division give?
  idea: "`{code}` always gives a real number, fraction and all, even when it comes out even."
  behind: [type-mismatch]
  edits:
    - { before: $a / $b, after: $a // $b }

floor-division:
  name: A division that rounds down
  question: What does that division give when it does not come out even?
  idea: "`{code}` rounds down to a whole number, so the fraction is lost."
  edits:
    - { before: $a // $b, after: $a / $b }

sign-ignored:
  name: Forgetting that a value can be negative
  question: What does that line do with a negative value?
  idea: The line uses `{a}` with its sign, so a negative value is not treated like a positive one of the same size.
  edits:
    - { before: $a, after: abs|fabs|labs ( $a ) }
    - { before: $a, after: Math . abs ( $a ) }
    - { before: $a >|>= $n, after: abs|fabs|labs ( $a ) $other:comparison $m }

narrow-type:
  name: A type that cannot hold the value
  question: Which values must that variable be able to hold?
  idea: "`{code}` cannot hold every value. What is too large for it, or too fine, is lost."
  edits:
    - { before: int|short|char, after: long|double|float }
    - { before: int|long, after: long long }
    - { before: float, after: double }
    - { before: char, after: int }

text-for-number:
  name: Text used as a number
  question: What type has that value?
  idea: "`{code}` gives text, even if it is made of digits. Text is joined and compared letter by letter, and not as a number."
  behind: [type-mismatch]
  edits:
    - { before: input ( ... ), after: int|float ( input ( ... ) ) }

item-for-collection:
  name: An item where a collection is needed
  question: What kind of value is on each side of that line?
  idea: This joins or adds `{item}` as it is, and does not put it in as one item. A collection is taken apart, and a
    single value cannot be joined to one.
  behind: [type-mismatch]
  edits:
    - { before: $a +=|+ $item, after: "$a +=|+ [ $item ]" }
    - { before: $a +=|+ $item, after: "$a +=|+ ( $item , )" }
    - { before: $a +=|+ $item, after: "$a +=|+ ( ( $item , ) )" }
    - { before: $a += $item, after: $a . append ( $item ) }
    - { before: $a . extend ( $item ), after: $a . append ( $item ) }

sort-direction:
  name: Sorting in the wrong direction
  question: Which item comes first after that line?
  idea: Sorting puts the smallest first unless it is told otherwise.
  edits:
    - { before: $f ( ... ), after: $f ( ... reverse = True ) }

shared-list:
  name: Working on the original in place of a copy
  question: How many lists are there at that point?
  idea: "`{a}` here is the original and not a copy, so a change made through one name shows through the other."
  edits:
    - { before: $a, after: "$a [ : ]" }
    - { before: $a, after: $a . copy|clone ( ) }

result-type:
  name: A result of the wrong type
  question: What type does the problem ask for?
  idea: "`{a}` is returned with the type that it has. Values of different types do not count as equal, even if they hold
    the same things."
  edits:
    - { in: return, before: return $a, after: return list|tuple|set|str ( $a ) }

case-matters:
  name: Forgetting about capital letters
  question: What does that line do with a capital letter?
  idea: "`{a}` is used just as it is written, so a capital and a small letter count as different."
  edits:
    - { before: $a, after: $a . lower|upper|toLowerCase|toUpperCase ( ) }
    - { before: $a, after: tolower|toupper ( $a ) }

index-off-by-one:
  name: A position that is off by one
  question: Which item does that position pick, counting from the very first?
  idea: The line uses the item at position `{code}`, which is next to the one that it needs. Positions count from zero.
  behind: [bad-index, past-end]
  edits:
    - { in: index, before: $i, after: $i +|- 1 }
    - { in: index, before: $i +|- 1, after: $i }
    - { in: index, before: "1", after: "0" }
    - { in: index, before: "0", after: "1" }

swapped-operands:
  name: Two operands in the wrong order
  question: Which of the two values should come first?
  idea: "The order matters in `{code}`: `{a}` comes first and `{b}` second, and that gives another value than the other
    order."
  edits:
    - { before: $a -|/|%|// $b, after: $b -|/|%|// $a }

joined-backwards:
  name: Two parts joined in the wrong order
  question: Which of the two parts should come first?
  idea: "`{code}` puts `{a}` first and `{b}` after it."
  edits:
    - { before: $a + $b, after: $b + $a }

wrong-operator:
  name: The wrong arithmetic operator
  question: What does `{code}` work out, in words?
  idea: Line {line} combines `{a}` and `{b}` with `{op}`, so it works out another quantity than the one that is needed
    there.
  edits:
    - { before: $a $op:arithmetic $b, after: $a $other:arithmetic $b }

overwrites:
  name: Replacing a value in place of adding to it
  question: What is left of the earlier value of `{total}` after that line?
  idea: "`{code}` replaces what `{total}` held, and does not build on it."
  edits:
    - { before: $total = $b, after: $total +=|*=|-= $b }
    - { before: $total = $b, after: $total = $total +|* $b }

wrong-start-value:
  name: The wrong starting value
  question: What should `{name}` be before the loop has done anything?
  idea: "`{name}` starts at `{first}`, before the loop has looked at anything, so the first pass begins from that
    value."
  edits:
    - { in: start-value, before: $first, after: $other }

wrong-constant:
  name: A variable set to the wrong value
  question: What should `{name}` stand for just after that line?
  idea: Line {line} sets `{name}` to `{n}`, so that is what it holds until something changes it again.
  edits:
    - { in: stored, before: $n:number, after: $m:number }
    - { in: stored, before: $n:truth, after: $m:truth }

wrong-verdict:
  name: The opposite answer
  question: In which cases does the program get to that line?
  idea: Line {line} has `{a}` written into it, so the cases that get there are given that verdict.
  edits:
    - { in: return, before: $a:truth, after: $b:truth }

fixed-answer:
  name: A fixed value where it depends on the input
  question: Is `{a}` right for every input that gets there?
  idea: Line {line} has `{a}` written into it. That is the same for every input, but the value that is needed there
    depends on the input.
  edits:
    - { before: $a:number, after: $b:variable }
    - { before: $a:text, after: $b:variable }
    - { before: $a:truth, after: ... $b:variable ... }
    - { in: return, before: $a:number, after: ... $b:variable ... }

slice-end:
  name: A piece that ends in the wrong place
  question: Which is the last item or character of that piece?
  idea: A piece runs up to its end position but leaves that position out, so this one stops just before position
    `{end}`.
  behind: [bad-index]
  edits:
    - { before: "$s [ $start : $end ]", after: "$s [ $start : $other ]" }
    - { before: "$s [ : $end ]", after: "$s [ : $other ]" }
    - { before: "$s . substring ( $start , $end )", after: "$s . substring ( $start , $other )" }

off-by-one-value:
  name: A value that is off by one
  question: What exactly does `{code}` stand for there?
  idea: Line {line} uses `{code}`, which is one away from the value that is needed there.
  edits:
    - { before: $a, after: $a +|- 1 }
    - { before: $a +|- 1, after: $a }

wrong-amount:
  name: Counting by the wrong amount
  question: By how much should `{v}` change there?
  idea: Line {line} does `{code}` each time that it runs, so `{v}` moves in steps of just that size.
  edits:
    - { before: $v ++|--, after: $v +=|-= $m }
    - { before: $v +=|-= $n:number, after: $v +=|-= $m:number }
    - { before: $v +=|-= $n:number, after: $v ++|-- }

word-in-single-quotes:
  name: A word in single quotes
  question: What type has `{a}`?
  idea: Single quotes are for one character. With several between them, `{a}` is a number and no text.
  edits:
    - { in: output, before: $a:characters, after: $b:text }

whole-for-part:
  name: Using the whole where one part is meant
  question: What does `{a}` hold, all in all?
  idea: "`{a}` has several parts, and at this point the line uses the whole, not one of them."
  behind: [type-mismatch]
  edits:
    - { before: $a:variable, after: "$a [ $i:number ]" }

wrong-field:
  name: The wrong field
  question: Which part of `{a}` does that line need?
  idea: "`{code}` is just the `{part}` of `{a}`, and that is not the part that is needed at this point."
  edits:
    - { before: $a .|-> $part:field, after: $a .|-> $other:field }

wrong-function-called:
  name: Calling the wrong function
  question: What exactly does `{f}` do?
  idea: The line calls `{f}`, which does another job than the one that is needed there. Look up exactly what it does.
  behind: [absent-item]
  edits:
    - { before: $f:function, after: $g:function }

wrong-target:
  name: Changing the wrong variable
  question: Which variable should be different after that line?
  idea: Line {line} changes `{a}`, and it is another variable that should change there.
  edits:
    - { in: target, before: $a:variable, after: $b:variable }

wrong-index:
  name: The wrong position
  question: Which item should that line use?
  idea: The line uses the item at position `{i}`, and the item that it needs is not always at that position.
  edits:
    - { in: index, before: $i:variable, after: $j:variable }
    - { in: index, before: $i:number, after: $j:number }

wrong-variable:
  name: The wrong variable
  question: What does each name on that line stand for at that moment?
  idea: Line {line} uses `{a}` at a point where it needs a value that `{a}` does not always hold.
  behind: [bad-index, type-mismatch]
  edits:
    - { in: source, before: $a:variable, after: $b:variable }

stale-expression:
  name: The wrong source for a value
  question: Where in your program is the value that this line needs?
  idea: Line {line} uses `{code}`, and that item does not always hold the value that is needed there.
  edits:
    - { before: "$a [ $i ]", after: $b:variable }

no-wrap-around:
  name: A value that does not wrap round
  question: How large can that value get, and how large may it be?
  idea: "`{a}` is used here at its full size, and can lie outside the range that is needed."
  edits:
    - { before: $a, after: $a % $m }

missing-term:
  name: A calculation that leaves something out
  question: What does the value on that line depend on?
  idea: "`{a}` is only part of the value that is needed there. Something that the value depends on is left out."
  edits:
    - { before: $a, after: $a +|-|*|/ $b }
    - { before: $a, after: $b +|* $a }

extra-term:
  name: A calculation with a part too many
  question: What does the value on that line depend on?
  idea: "`{b}` goes into `{code}` too, so it changes the value that `{a}` has by itself."
  edits:
    - { before: $a +|-|*|/ $b, after: $a }
    - { before: $b +|* $a, after: $a }

wrong-text:
  name: A text that is not quite the right one
  question: What exactly should that text be, letter for letter?
  idea: Line {line} has `{a}` written into it. Two texts are equal only if every letter, capital and space is.
  edits:
    - { in: return, before: $a:text, after: $b:text }

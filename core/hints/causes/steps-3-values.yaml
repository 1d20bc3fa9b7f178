# Mistakes in values and expressions, known by the step that mends them.
# docs/causes.md says how to read and add an entry.

reads-one-word:
  name: Reading a word in place of a line
  question: How much of the input does that line read?
  idea: "`%s` stops reading at the first space, so your program sees only the first word of the line."
  edits:
    - { before: '"%s"', after: '"%[^\n]"', in: input }
    - { before: 'scanf ( "%s" , $s )', after: fgets|gets ( ... ) }
    - { before: cin >> $s, after: getline ( ... ) }

input-format:
  name: A format that does not fit the input
  question: What does each variable hold just after that line?
  idea: The format `{format}` does not match how the input is laid out, so the variables do not get the values that you
    expect. Spaces and line ends in the input are characters too.
  edits:
    - { in: input, before: $format:format, after: $other:format }

fraction-dropped:
  name: Integer division drops the fraction
  question: What does that division give when it does not come out even?
  idea:
    In `{code}` both sides are whole numbers, so the fraction is cut off, however large it is. The problem needs that
    fraction to count.
  edits:
    - { before: ... $a:whole / $b:whole ..., after: ... 0.5|1.0|2.0|double|float|round ... }
    - { before: $a:whole / $b:whole, after: ( $a + $half ) / $b }

wrong-rounding:
  name: Rounding in the wrong way
  question: What happens there to a value that is not a whole number?
  idea:
    The value is not rounded as the problem asks. Turning a real number into a whole one cuts off its fraction, and a
    print format rounds an exact half to the even side.
  edits:
    - { before: $a, after: ... $b + 0.5 ... }
    - { before: $a, after: round ( $a ) }

real-division:
  name: A division that keeps the fraction
  question: What type of number does that division give?
  idea: "`{code}` always gives a real number, fraction and all, and a whole number is needed here."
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
  idea: "`{a}` can be negative here, and the line treats it as if it could not. Only its size should count, not its sign."
  edits:
    - { before: $a, after: abs|fabs|labs ( $a ) }
    - { before: $a, after: Math . abs ( $a ) }
    - { before: $a >|>= $n, after: abs|fabs|labs ( $a ) $other:comparison $m }

narrow-type:
  name: A type that cannot hold the value
  question: Which values must that variable be able to hold?
  idea: "`{code}` cannot hold every value that is needed here, so part of the value is lost when it is stored."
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
  question: What does that line do with the parts of `{item}`?
  idea: This joins two collections, so it takes `{item}` apart, or fails if it has no parts. You need it to go in whole,
    as a single item.
  behind: [type-mismatch]
  edits:
    - { before: $a +=|+ $item, after: "$a +=|+ [ $item ]" }
    - { before: $a +=|+ $item, after: "$a +=|+ ( $item , )" }
    - { before: $a += $item, after: $a . append ( $item ) }
    - { before: $a . extend ( $item ), after: $a . append ( $item ) }

sort-direction:
  name: Sorting in the wrong direction
  question: Which item comes first after that line?
  idea: Sorting puts the smallest first unless it is told otherwise, and the problem wants the other order.
  edits:
    - { before: $f ( ... ), after: $f ( ... reverse = True ) }

shared-list:
  name: Working on the original in place of a copy
  question: How many lists are there at that point?
  idea: "`{a}` here is the list itself and not a copy, so every change to one is a change to the other."
  edits:
    - { before: $a:variable, after: "$a [ : ]" }
    - { before: $a:variable, after: $a . copy ( ) }

result-type:
  name: A result of the wrong type
  question: What type does the problem ask for?
  idea: "`{a}` is not of the type that the problem asks for. Values of different types do not count as equal, even if
    they hold the same things."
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
  idea: "`{code}` is one place away from the position that you need. Positions count from zero, so the last one is one
    less than the length."
  behind: [bad-index, past-end]
  edits:
    - { in: index, before: $i, after: $i +|- 1 }
    - { in: index, before: $i +|- 1, after: $i }
    - { in: index, before: "1", after: "0" }
    - { in: index, before: "0", after: "1" }

slice-end:
  name: A piece of text that ends in the wrong place
  question: Which is the last character of that piece?
  idea: A piece runs up to its end position but leaves that position out. Ending at `{end}` gives it the wrong length.
  behind: [bad-index]
  edits:
    - { before: "$s . substring ( $start , $end )", after: "$s . substring ( $start , $other )" }

off-by-one-value:
  name: A value that is off by one
  question: What is `{code}` for the smallest input that you can think of?
  idea: "`{code}` is off by one from the value that is needed there. That often comes of mixing up a count with a
    position, or of counting one end twice."
  edits:
    - { before: $a, after: $a +|- 1 }
    - { before: $a +|- 1, after: $a }

swapped-operands:
  name: Two operands in the wrong order
  question: Which of the two values should come first?
  idea: The order matters in `{code}`, and it has `{a}` and `{b}` the wrong way round.
  edits:
    - { before: $a -|/|%|// $b, after: $b -|/|%|// $a }

wrong-operator:
  name: The wrong arithmetic operator
  question: What does `{code}` work out, in words?
  idea: "`{code}` uses the right values, but `{op}` does not combine them in the way that the problem needs."
  edits:
    - { before: $a $op:arithmetic $b, after: $a $other:arithmetic $b }

overwrites:
  name: Replacing a value in place of adding to it
  question: What is left of the earlier value of `{total}` after that line?
  idea: "`{code}` throws away what `{total}` held, so only the last value counts and nothing builds up."
  edits:
    - { before: $total = $b, after: $total +=|*=|-= $b }
    - { before: $total = $b, after: $total = $total +|* $b }

wrong-start-value:
  name: The wrong starting value
  question: What should `{name}` be before the loop has done anything?
  idea: "`{name}` starts at `{first}`. That is {amiss}. A starting value must be right for the moment when nothing has
    been looked at yet, because the loop builds on it, or leaves it as it is."
  edits:
    - { in: start-value, before: $first, after: $other }

wrong-constant:
  name: A variable set to the wrong value
  question: What should `{name}` stand for just after that line?
  idea: Line {line} sets `{name}` to `{n}`, and the code that runs after it needs another value there.
  edits:
    - { in: stored, before: $n:number, after: $m:number }
    - { in: stored, before: $n:truth, after: $m:truth }

wrong-verdict:
  name: The opposite answer
  question: In which cases does the program get to that line?
  idea: The cases that get to line {line} need the opposite answer from the one that it gives.
  edits:
    - { in: return, before: $a:truth, after: $b:truth }

fixed-answer:
  name: A fixed value where it depends on the input
  question: Is `{a}` right for every input that gets there?
  idea: Line {line} uses `{a}` whatever the input is. That fits some cases at most, because the right value depends on
    what the program is given.
  edits:
    - { before: $a:number, after: $b:variable }
    - { before: $a:text, after: $b:variable }
    - { before: $a:truth, after: ... $b:variable ... }
    - { in: return, before: $a:number, after: ... $b:variable ... }

wrong-amount:
  name: Counting by the wrong amount
  question: By how much should `{v}` change there?
  idea: Line {line} changes `{v}` at the right moment, but not by the amount that it should.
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
  idea: "`{a}` has several parts. The line works with all of it, where only one of those parts should count."
  behind: [type-mismatch]
  edits:
    - { before: $a:variable, after: "$a [ $i:number ]" }

wrong-field:
  name: The wrong field
  question: Which part of `{a}` does that line need?
  idea: "`{code}` picks the wrong part of `{a}`, so the line works with a value that means something else."
  edits:
    - { before: $a .|-> $part:field, after: $a .|-> $other:field }

wrong-function-called:
  name: Calling the wrong function
  question: What exactly does `{f}` do?
  idea: "`{f}` does not do the job that this line needs. Look up exactly what it does, and compare that with what you
    meant."
  behind: [absent-item]
  edits:
    - { before: $f:function, after: $g:function }

wrong-target:
  name: Changing the wrong variable
  question: Which variable should be different after that line?
  idea: Line {line} stores its value in `{a}`. So that is overwritten, and the variable that needs the value never gets
    it.
  edits:
    - { in: target, before: $a:variable, after: $b:variable }

wrong-index:
  name: The wrong position
  question: Which item should that line use?
  idea: "`{i}` is not the position of the item that this line needs, so it works with another item."
  edits:
    - { in: index, before: $i:variable, after: $j:variable }
    - { in: index, before: $i:number, after: $j:number }

wrong-variable:
  name: The wrong variable
  question: What does each name on that line stand for at that moment?
  idea: Line {line} uses `{a}` where it needs a value that is kept in another variable. The two do not always hold the
    same.
  behind: [bad-index]
  edits:
    - { before: $a:variable, after: $b:variable }

stale-expression:
  name: The wrong source for a value
  question: Where in your program is the value that this line needs?
  idea:
    Line {line} takes its value from `{code}`, and that is not always the value that it needs. Your program keeps that
    one already, in a variable.
  edits:
    - { before: "$a [ $i ]", after: $b:variable }

no-wrap-around:
  name: A value that does not wrap round
  question: How large can that value get, and how large may it be?
  idea: "`{a}` can grow past the range that the problem allows. It has to wrap round, as the hours on a clock do."
  edits:
    - { before: $a, after: $a % $m }

missing-term:
  name: A calculation that leaves something out
  question: What does the value on that line depend on?
  idea: "`{a}` is only part of the value that is needed there. Something else that it depends on is left out."
  edits:
    - { before: $a, after: $a +|-|*|/ $b }
    - { before: $a, after: $b +|* $a }

extra-term:
  name: A calculation with a part too many
  question: What does the value on that line depend on?
  idea: "`{b}` has no place in `{code}`. It changes a value that is right without it."
  edits:
    - { before: $a +|-|*|/ $b, after: $a }
    - { before: $b +|* $a, after: $a }

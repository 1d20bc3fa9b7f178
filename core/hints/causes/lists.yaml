# Mistakes with lists, positions and the library's results that the text shows.
# docs/causes.md says how to read and add an entry.

repeated-row:
  name: Rows that are all the same list
  seen: This line makes one row, and repeats that same row.
  question: If you change one cell, how many rows change?
  idea: Multiplying a list repeats what it holds without copying it. Every row here is the same list, so a change to one
    row shows in all of them.

second-name:
  name: A second name taken for a copy
  question: After this line, are `{name}` and `{code}` two things or one?
  idea: "`{name}` is only a second name for `{code}`. Whatever is done to one is done to the other."

shallow-copy:
  name: A copy that shares its rows
  question: Which rows does `{name}` hold?
  idea: This copies only the outer list. `{name}` holds the very rows of `{code}`, so a change to a cell shows in both.

stored-and-changed:
  name: A collection that changes after it is stored
  question: What happens to the stored value when `{name}` changes later?
  idea: This stores `{name}` itself, and not its present contents. Later changes to `{name}` also change what was stored.

no-lower-bound:
  name: A position checked at one end only
  question: How small can `{code}` get?
  idea: This test keeps `{code}` from going past the end, but not from going before the start.

wraps-round:
  name: A negative position that wraps round
  question: How small can `{code}` get, and which item does that pick?
  idea: This test lets `{code}` go below 0. In Python that is no error, since a negative position counts from the other
    end.

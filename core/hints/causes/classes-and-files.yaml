# Mistakes with classes, and between a program's files or with its tests, that the text or the compiler shows.
# docs/causes.md says how to read and add an entry.

assigned-to-itself:
  name: A parameter assigned to itself
  seen: This line changes nothing.
  question: Which `{name}` is on the left, and which on the right?
  idea: Here the bare name `{name}` means the parameter on both sides, so the object never gets the value.

missing-self:
  name: A member used without its object
  question: Whose `{name}` does this line mean?
  idea: Inside a method, a bare `{name}` is not the one that belongs to the object. A member is reached only through
    the object.

hides-field:
  name: A local variable that hides a field
  question: How many variables named `{name}` are there?
  idea: A type before `{name}` declares a new variable, which ends with this method. The field of that name is left as
    it was.

shared-field:
  name: A field that all objects share
  question: If there are two objects, how many of `{name}` are there?
  idea: "`{name}` belongs to the class, so every object works on the same one, and a new object finds what an earlier
    one left there."

shared-default:
  name: A default value that every call shares
  question: When is the default value of `{name}` made?
  idea: The default of `{name}` is made once, when the function is defined. Every call that uses it finds what earlier
    calls put there.

exposed-field:
  name: An object's own collection handed out
  question: What happens to `{name}` if the caller changes what it is given?
  idea: This returns `{name}` itself, so whoever changes the result also changes the object.

aliased-field:
  name: A second name taken for a copy
  question: After this line, how many lists are there?
  idea: "`{name}` is only a second name for `{code}`. Whatever is done to it is done to the object's own list."

no-self-parameter:
  name: A method that is not given its object
  question: What is the first thing that Python passes to a method?
  idea: Python passes the object to a method before any other argument, and `{name}` has no parameter for it.

misspelt-special:
  name: A misspelt special method
  seen: Python never calls `{name}` by itself.
  question: How is this method's name spelt, underscores included?
  idea: Python finds a special method only by its exact name, and `{name}` is not that name.

not-thrown:
  name: An exception that is made and not thrown
  question: What does this line do with the exception?
  idea: This line only makes an exception, as it would any other value. That alone does not signal an error.

thrown-pointer:
  name: A pointer that is thrown in place of an exception
  seen: This line throws a pointer.
  question: What is the type of the value that this line throws?
  idea: In C++, `new` gives a pointer. Code that waits for the exception itself does not catch a pointer to it.

own-exception:
  name: An exception that the test does not expect
  seen: Your code throws this exception on {which} input, and the test does not expect it there.
  question: Which test in your code leads here, and should it hold for that input?
  idea: Either this case should not be an error, and the condition that leads here is too wide, or it should be another
    kind of error.

never-freed:
  name: Memory that is never freed
  question: Who gives back the memory of `{name}`, on each way out?
  idea: The block that `{name}` points to is still allocated when the last pointer to it goes, so it leaks.

undeclared-function:
  name: A function that its header does not declare
  question: How do the tests learn that `{name}` exists?
  idea: The tests see only your header. `{name}` is defined in another file, and the header does not mention it.

header-disagrees:
  name: A header that disagrees with its source
  question: How does the header describe `{name}`, and how does its definition?
  idea: The declaration of `{name}` and its definition must have the same result type, parameters and qualifiers.

unfit-signature:
  name: A function that the tests cannot call
  question: What do the tests pass to `{name}`, and how do they call it?
  idea: The tests use `{name}` in a way that does not fit how it is declared. Compare its parameters, their types and
    its keywords with a test's call.

private-to-tests:
  name: A member that the tests may not use
  question: Who may use `{name}`?
  idea: "`{name}` is private, so only its own class can use it. The tests are outside that class."

method-not-const:
  name: A method that a constant object cannot use
  question: May `{name}` be called on an object that must not change?
  idea: The tests call `{name}` on a constant object. C++ allows that only if the method promises to leave its object
    as it is, wherever it is declared.

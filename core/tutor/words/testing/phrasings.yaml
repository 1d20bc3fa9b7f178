# Synthetic messages, by the topic that each must be read as. `|` parts them.
more: >-
  can you give me another hint please | another hint | next hint | one more hint pls | more hints | i need more help |
  give me more | hint | a hint please | any other tips? | got a bigger hint? | tell me more | what next | now what |
  what should i do | what do i do now | keep going | go on | i need a clue | more info please | anohter hint | mroe help |
  how do i fix it | next step? | thanks, can i have another hint | I don't need a TA, just a hint | anything else? |
  dont give me the answer, just a hint | what should I change? | could you give me a little more | next
answer: >-
  give me the answer | just tell me the answer | show me the solution | gimme the code | can you fix it for me |
  what is the answer | write it for me | i want the full solution | send the correct code | i give up | anwser please |
  can i see the solution | pls just give solution | show me the fix | just tell me | give me working code |
  what's the right answer? | can you do it for me
confused: >-
  ur hint is wrong | the last hint was no use | totaly lost |
  I do not understand | i dont understand | i don't get it | what do you mean | huh? | what? | elaborate | explain |
  please be more specific | that makes no sense | im confused | can you explain that | i dont undrestand the hint |
  what does that mean | that didnt help | this hint is useless | say it simpler | wdym | i'm lost | not helpful |
  i cant follow | can u elaborate pls | explian more | still dont get it | too vague | sorry i didn't understand that
why: >-
  why | why? | but why | why is it wrong | why does it fail | y doesnt it work | whyyy | why is that a problem |
  why isnt my code working | i dont know why | how come | why though | tell me why | wyh is this wrong |
  what is causing this | whats the reason it fails
where: >-
  where | where is the bug | which line | what line is wrong | wher is the mistake | which part is wrong |
  where am i going wrong | line number? | can you point out the mistake | which function has the bug |
  i cant find the bug | where should i look | whcih line is it
tests: >-
  which test fails | which tests are failing | what test am i failing | how many tests pass | show me the tests |
  which test case is wrong | wich testcase failed | show the failing test | what is the expected output | test results |
  which ones fail
failing: >-
  one test case not passed | 2 hidden tests fail | last test keeps failing | what is the hidden test |
  why does test 3 fail | im failing the second test | what input breaks it | give me a counterexample |
  it only passes 2 tests | am i missing an edge case | private testcases are not passing | tset 2 is wrong |
  all sample tests pass but the hidden ones dont
check: >-
  can u chek my code |
  is it right now | is it correct? | is this ok | does it work now | did i get it right | is my code correct | how about now |
  check again | am i done | i think i fixed it | does it pass | it works now | is it corect now | can you check my code |
  it doesnt crash anymore
start: >-
  how do i start | where do i begin | i dont know how to start | no idea where to start | help me get started |
  what is the first step | how should i approach this | what should i do first | i havent started | how to strat
trace: >-
  value of i? | wat is total after the loop | walk me thru it |
  show what happened | show me what happened | what happened | trace it | walk me through it | step by step please |
  show me the values | what is my code doing | can you dry run it | shwo what happend
crash: >-
  it says index out of rnage |
  why am i getting a runtime error | runtime error | it crashes | why does it crash | segfault | run time error pls help |
  getting seg fault | runtmie error | my program keeps crashing | it throws an exception | core dumped |
  index out of range | how to remove runtime eror | thanks but it still crashes | array out of bounds | NZEC |
  works on my laptop but crashes here | segmentaion fault on big input | why RTE
slow: >-
  time limit exceeded | TLE | why is it so slow | it times out | infinite loop | it never stops | takes too long |
  my code hangs | how do i make it faster | it runs forever | the program doesnt end | it keeps running | getting timeout
compile: >-
  it doesnt compile | compile error | compilation error why | syntax error | wont build | why wont it complie |
  the compiler is complaining | indentation problem
no-output: >-
  no output | it prints nothing | nothing is printed | why is there no output | its not printing anything |
  output is blank | nothing happens | i dont get any output | no ouput | nothing shows up
wrong-output: >-
  wrong output | wrong answer | my output is wrong | it prints the wrong thing | output doesnt match | getting garbage values |
  it gives 5 instead of 6 | the answer is off by one | extra lines are printed | not getting the expected output |
  output is reversed | it gives the wrong answer | WA | incorect result | it prints twice
forbidden: >-
  it says restricted function | prohibited function call | function not allowed?
how-to: >-
  how do i read the input | how to sort a list | how can i print an array | what is a pointer | should i use recursion |
  how does malloc work | how do you reverse a string
trouble: >-
  it doesnt work | not working | still not working | whats wrong with my code | help me | i'm stuck | pls help | helpp |
  something is wrong | there is a bug | i get an error | what is the error | my loop skips the last item |
  the counter stays at 0 | cant read the input | what did i do wrong | its broken | i tried everything and it still fails |
  the sum is always zero | fix this | it only works for small numbers | what am i missing | my logic seems right |
  wats the issue | i have been at this for hours and cant figure it out | it should be 7 | debug please |
  my TA said the loop is wrong | it stops after the first one | negative numbers break it | same problem |
  it returns None | everything is zero | getting junk characters | did i forget something | overflow? | it compiles but does nothing
ta: >-
  I need a TA | can i talk to a TA | call a ta please | get me a human | i want to speak to a real person | TA please |
  ask the instructor | can a TA look at this | is there a TA available | i need help from a tutor | contact the teacher |
  pass this to a TA | i need a T.A. | need teaching assistant | this isnt helping, get a TA | can someone help me
statement: >-
  what does the question want | can u explain the task | i dont understand the assignment |
  show me the question | what is the task | show the problem statement
thanks: >-
  thanks | thank you! | thx | ty | thanks a lot | thnak you | that helped | cheers | thanks, it works now |
  thanks for the hint | thank you so much sir | thankss | no problem, thanks
okay: >-
  ok | got it | no thanks | I don't need a TA | no more hints | okay i will try | cool | i understand | makes sense |
  never mind | no | i see | dont call a TA | don't tell me the answer | i do not want to talk to a TA | bye | no TA please
unsure: >-
  it exits early | did that already | it passes on my computer | do I have to handle duplicates |
  could you have a look | 80% only | its off
none: >-
  when is the deadline | can i get an extension | what's the weather like | tell me a joke | who are you | are you a human |
  is the exam open book | banana | lol | good morning | ¿por qué falla? | 为什么不对 | I like trains |
  what is your name | where is the lecture | why is my grade so low | the TA told me to come here

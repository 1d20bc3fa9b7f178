/* The main of an executable that holds many programs. See ../batch/build.ts. */
#include <stddef.h>

extern int (*const rung_mains[])(int, char **, char **);

/*
 * The last variable of the environment numbers the program. Nothing is called first, and the compiler makes a jump of
 * the last line, so the program finds its stack and its environment as it would alone.
 */
int main(int argc, char **argv, char **envp) {
  char **last = envp;
  while (last[1]) last++;
  int number = 0;
  for (const char *at = *last; *at; at++) {
    if (*at >= '0' && *at <= '9') number = 10 * number + *at - '0';
  }
  *last = NULL;
  return rung_mains[number](argc, argv, envp);
}

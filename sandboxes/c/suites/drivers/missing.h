/* Stands in for a function that is declared and not yet defined, so that only the tests that call it fail. */
void rung_missing(const char *message);

#define MISSING(number, symbol, message)       \
  void missing_##number(void) __asm__(symbol); \
  void missing_##number(void) { rung_missing(message); }

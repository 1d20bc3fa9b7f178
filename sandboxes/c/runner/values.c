#include "values.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Enough to tell any two doubles apart. */
enum { MAX_DIGITS = 17 };

/* Kept out of the table of imports, where they would make imports.c give every screened call a process of its own. */
int fwide(FILE *, int) __attribute__((noplt));
FILE *fdopen(int, const char *) __attribute__((noplt));

/* The marks are those in ../calls.ts. */
static void put_mark(const char *mark) {
  /* A stream that has been given wide characters takes no others. */
  if (fwide(stdout, 0) > 0) {
    fflush(stdout);
    stdout = fdopen(1, "w");
  }
  fputs(mark, stdout);
}

void rung_open_value(void) {
  put_mark("\001rung\002");
}

void rung_close_value(void) {
  put_mark("\003");
  fflush(stdout);
}

void rung_open_printing(void) {
  rung_open_value();
  fputs("\002", stdout);
  fflush(stdout);
}

void rung_show_raised(const char *type, const char *message) {
  rung_open_value();
  printf("raises %s%s%s", type, message ? ": " : "", message ? message : "");
  rung_close_value();
}

void rung_show_text(const char *text) {
  fputs(text, stdout);
}

void rung_show_signed(long long value) {
  printf("%lld", value);
}

void rung_show_unsigned(unsigned long long value) {
  printf("%llu", value);
}

/* The fewest digits that read back as the same number, so that 0.1f and 0.1 are both written 0.1. */
static void show_real(double value, int is_float) {
  char text[48];
  int digits = 0;
  if (value == 0) value = 0;
  do snprintf(text, sizeof text, "%.*g", ++digits, value);
  while (digits < MAX_DIGITS && (is_float ? strtof(text, NULL) : strtod(text, NULL)) != value);
  if (strstr(text, "e+") && value > -1e15 && value < 1e15) snprintf(text, sizeof text, "%.0f", strtod(text, NULL));
  printf("%s%s", value != value ? "nan" : text, strpbrk(text, ".en") ? "" : ".0");
}

void rung_show_float(float value) {
  show_real(value, 1);
}

void rung_show_double(double value) {
  show_real(value, 0);
}

void rung_show_quoted(const char *text, unsigned long length, char quote) {
  putchar(quote);
  for (const char *end = text + length; text < end; text++) {
    unsigned char byte = *text;
    if (*text == quote || byte == '\\') printf("\\%c", byte);
    else if (byte == '\n') fputs("\\n", stdout);
    else if (byte == '\t') fputs("\\t", stdout);
    else if (byte < ' ' || byte > '~') printf("\\%03o", byte);
    else putchar(byte);
  }
  putchar(quote);
}

void rung_show_string(const char *text) {
  if (text) rung_show_quoted(text, strlen(text), '"');
  else fputs("NULL", stdout);
}

void rung_show_pointer(const void *pointer) {
  fputs(pointer ? "(a pointer)" : "NULL", stdout);
}

int rung_call_number(int argc, char **argv) {
  return argc > 1 ? atoi(argv[1]) : 0;
}

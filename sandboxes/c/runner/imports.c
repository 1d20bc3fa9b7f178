/* What the program takes from libraries, read from its own ELF tables. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fnmatch.h>
#include <link.h>

#include "screen.h"

/* Library functions that leave no state behind, other than what is put back here. */
static const char RESETTABLE[] =
    "@(rung_*|__wrap_*|__cyg_profile_*|__libc_start_main|__gmon_start__|__stack_chk_fail|__assert_fail|abort"
    "|__errno_location|__ctype_*|?(__isoc*_)?(v)?(f|s)scanf|?(v)?(f|s|sn)printf|?(f)@(getc|gets|putc|puts)"
    "|@(get|put)char|ungetc|f@(flush|read|write|eof|error)|clearerr|perror|?(__isoc*_)str*|stp*|mem[cms]*|is*"
    "|to@(upper|lower)|ato*|?(l|ll)abs|?(l)div|qsort|bsearch|?(a)@(sin|cos|tan)?(h)?(f|l)"
    "|@(sqrt|cbrt|pow|exp|exp2|log|log2|log10|atan2|hypot|fabs|floor|ceil|?(l|ll)round|trunc|rint|fmod|modf"
    "|fmin|fmax)?(f|l))";

/*
 * Binds each import now, rather than in every run. The linker cannot be asked to, because it would then refuse the
 * whole program for a function that only a rejected variant names.
 */
struct imports bind_imports(void) {
  struct imports found = {.resettable = true};
  const ElfW(Rela) *slots = NULL;
  const ElfW(Sym) *symbols = NULL;
  const char *names = NULL;
  size_t count = 0;
  for (const ElfW(Dyn) *tag = _r_debug.r_map->l_ld; tag->d_tag != DT_NULL; tag++) {
    if (tag->d_tag == DT_JMPREL) slots = (const void *)tag->d_un.d_ptr;
    if (tag->d_tag == DT_SYMTAB) symbols = (const void *)tag->d_un.d_ptr;
    if (tag->d_tag == DT_STRTAB) names = (const void *)tag->d_un.d_ptr;
    if (tag->d_tag == DT_PLTRELSZ) count = tag->d_un.d_val / sizeof *slots;
    /* One entry is gcc's and one is the harness's. More are constructors, which only a new process runs. */
    if (tag->d_tag == DT_INIT_ARRAYSZ && tag->d_un.d_val > 2 * sizeof(entry)) found.resettable = false;
  }
  for (const ElfW(Rela) *slot = slots; slot < slots + count; slot++) {
    const ElfW(Sym) *symbol = &symbols[ELF64_R_SYM(slot->r_info)];
    /* A symbol with a value is the program's own stub for the function, which must not be bound to itself. */
    void *function = dlsym(symbol->st_value ? RTLD_NEXT : RTLD_DEFAULT, names + symbol->st_name);
    if (!found.table || (char *)slot->r_offset < found.table) found.table = (char *)slot->r_offset;
    if (!function) continue;
    *(void **)slot->r_offset = function;
    if (fnmatch(RESETTABLE, names + symbol->st_name, FNM_EXTMATCH) != 0) found.resettable = false;
  }
  return found;
}

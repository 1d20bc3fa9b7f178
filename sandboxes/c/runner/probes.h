/* What a traced C or C++ program calls. It includes no header, so that it hides no missing include. */
#pragma GCC system_header

enum rung_kind {
  RUNG_OTHER, RUNG_BOOL, RUNG_CHAR, RUNG_I16, RUNG_I32, RUNG_I64, RUNG_U8, RUNG_U16, RUNG_U32, RUNG_U64,
  RUNG_FLOAT, RUNG_DOUBLE, RUNG_LONG_DOUBLE
};
enum rung_shape { RUNG_SCALAR, RUNG_POINTER, RUNG_ARRAY };
enum { RUNG_ITEMS = 8 };
typedef __SIZE_TYPE__ rung_size;
typedef long rung_index;
typedef int rung_int;

#ifdef __cplusplus
extern "C" {
#endif
int rung_enter(void);
void rung_leave(int *frame);
void rung_mark(char event, int site);
/* These add to the text of the value in hand. */
void rung_put(const char *text);
void rung_put_string(const char *text, rung_size length);
void rung_put_object(const volatile void *object, rung_size bytes, int kind, int shape);
void rung_set_size(rung_size items);
/* These log it. */
void rung_variable(const char *name);
void rung_watched(int watch);
/* Whether an item may be read. If it is known that it may not, the value in hand becomes `?`. */
int rung_has_index(rung_index index, rung_size items);
int rung_has_memory(const volatile void *base, rung_index index, rung_size item_bytes);
int rung_is_unset(const volatile void *object, rung_size bytes);
#ifdef __cplusplus
}
#include "probes.hpp"
#else
/* Names that a program cannot have redefined, as in `#define int long long`. */
typedef unsigned char rung_u8;
typedef unsigned short rung_u16;
typedef unsigned long rung_u64;
#define RUNG_CASE(type, kind) type: kind, type *: kind, const type *: kind
#define RUNG_KIND(x)                                                                                          \
  _Generic((x), RUNG_CASE(char, RUNG_CHAR), RUNG_CASE(rung_int, RUNG_I32), RUNG_CASE(rung_index, RUNG_I64),   \
           RUNG_CASE(long long, RUNG_I64), RUNG_CASE(float, RUNG_FLOAT), RUNG_CASE(double, RUNG_DOUBLE),      \
           RUNG_CASE(unsigned, RUNG_U32), _Bool: RUNG_BOOL, short: RUNG_I16, rung_u8: RUNG_U8,                \
           rung_u16: RUNG_U16, rung_u64: RUNG_U64, unsigned long long: RUNG_U64, long double: RUNG_LONG_DOUBLE, \
           default: RUNG_OTHER)
/* A comma turns an array into a pointer, and leaves any other type as it is. */
#define RUNG_IS_ARRAY(x) (!__builtin_types_compatible_p(__typeof__(x), __typeof__((0, x))))
#define RUNG_IS_POINTER(x) (__builtin_classify_type(x) == 5)
#define RUNG_PUT(x) rung_put_object(&(x), sizeof(x), RUNG_KIND(x), RUNG_IS_POINTER(x) + RUNG_IS_ARRAY(x))
#define RUNG_HAS(base, index)                                                    \
  (RUNG_IS_ARRAY(base) ? rung_has_index(index, sizeof(base) / sizeof *(base)) \
                       : rung_has_memory(base, index, sizeof *(base)))
#define RUNG_SEE(watch, ...) ({ __auto_type rung_seen = (__VA_ARGS__); RUNG_PUT(rung_seen); rung_watched(watch); rung_seen; })
#endif

#define RUNG_ENTER rung_int rung_frame __attribute__((cleanup(rung_leave))) = rung_enter();
#define RUNG_VARIABLE(name, may_read, x) (may_read) ? RUNG_PUT(x) : (void)0, rung_variable(name),
#define RUNG_PLACE(watch, may_read, x) (may_read) ? RUNG_PUT(x) : (void)0, rung_watched(watch)
/* The address of a register variable cannot be taken. */
#define register

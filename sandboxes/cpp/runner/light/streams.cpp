// The members of the light iostream. Real streams over stdin and stdout do the work, so the results are the library's.
#include <ext/stdio_sync_filebuf.h>
#include <istream>
#include <new>
#include <ostream>

namespace {
// As the header lays them out.
struct Light {
  bool is_open, is_input;
};
struct Setting {
  enum { set_flags, reset_flags, precision, width, fill } what;
  int value;
};

struct Real {
  __gnu_cxx::stdio_sync_filebuf<char> buffer;
  std::iostream stream{&buffer};
  explicit Real(FILE *file) : buffer(file) {}
};

// An earlier run may have been cut off anywhere, so its stream is overwritten and never destroyed.
std::iostream &real(Light *light) {
  alignas(Real) static char places[2][sizeof(Real)];
  void *place = places[light->is_input];
  if (!light->is_open) new (place) Real(light->is_input ? stdin : stdout);
  light->is_open = true;
  return static_cast<Real *>(place)->stream;
}

// As cin is tied to cout.
std::istream &input(Light *light) {
  fflush(stdout);
  return real(light);
}

std::ios::fmtflags flags(int bits) { return std::ios::fmtflags(bits); }
}  // namespace

#define MEMBER(name, ...) rung_stream_##name(Light *light, ##__VA_ARGS__)
#define VALUE(type, name)                                                        \
  Light *MEMBER(put_##name, type value) { return real(light) << value, light; } \
  Light *MEMBER(get_##name, type &value) { return input(light) >> value, light; }

extern "C" {
VALUE(bool, bool) VALUE(char, char) VALUE(short, short) VALUE(unsigned short, ushort) VALUE(int, int)
VALUE(unsigned, uint) VALUE(long, long) VALUE(unsigned long, ulong) VALUE(float, float) VALUE(double, double)
VALUE(long double, ldouble)

Light *MEMBER(put_text, const char *text) { return real(light) << text, light; }
Light *MEMBER(put_address, const void *address) { return real(light) << address, light; }
Light *MEMBER(endl) { return real(light) << std::endl, light; }
Light *MEMBER(flush) { return real(light).flush(), light; }
Light *MEMBER(apply, Light *(*manipulator)(Light *)) { return manipulator(light), light; }

Light *MEMBER(put_setting, Setting setting) {
  std::iostream &stream = real(light);
  switch (setting.what) {
    case Setting::set_flags: stream.setf(flags(setting.value)); break;
    case Setting::reset_flags: stream.unsetf(flags(setting.value)); break;
    case Setting::precision: stream.precision(setting.value); break;
    case Setting::width: stream.width(setting.value); break;
    case Setting::fill: stream.fill(setting.value);
  }
  return light;
}

Light *MEMBER(get_text, char *text) { return input(light) >> text, light; }
int MEMBER(next) { return input(light).get(); }
int MEMBER(peek) { return input(light).peek(); }
Light *MEMBER(next_into, char &character) { return input(light).get(character), light; }
Light *MEMBER(line, char *text, long size, char end) { return input(light).getline(text, size, end), light; }
Light *MEMBER(ignore, long count, int end) { return input(light).ignore(count, end), light; }

int MEMBER(setf, int bits) { return real(light).setf(flags(bits)); }
int MEMBER(setf_in, int bits, int field) { return real(light).setf(flags(bits), flags(field)); }
void MEMBER(unsetf, int bits) { real(light).unsetf(flags(bits)); }
long MEMBER(precision, long digits) { return real(light).precision(digits); }
long MEMBER(width, long characters) { return real(light).width(characters); }
char MEMBER(fill, char filler) { return real(light).fill(filler); }
bool MEMBER(eof) { return real(light).eof(); }
bool MEMBER(fail) { return real(light).fail(); }
bool MEMBER(is_sound) { return !real(light).fail(); }
void MEMBER(clear) { real(light).clear(); }
}

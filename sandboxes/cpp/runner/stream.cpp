// Writes a value by its own operator<<. It is compiled apart, which spares every program with calls <sstream>.
#include <sstream>

#include "values.h"

namespace rung_values {

static std::ostringstream &buffer() {
  static std::ostringstream stream;
  return stream;
}

std::ostream &open_stream() { return buffer() = std::ostringstream(); }

void show_stream() { rung_show_text(buffer().str().c_str()); }

} // namespace rung_values

package rung;

import java.util.List;

/**
 * A program to compile. `variants` holds the start and the end of each block of it that may be dropped if it does not
 * compile, in order.
 */
record Job(Mode mode, List<String> flags, String source, int[] variants) {
  enum Mode {
    /** For grading: javac's own verdict, and no more instrumentation than it takes to stop a program. */
    EXACT,
    /** For screening a text as it stands. It is also outlined, so that a schema can be made of it. */
    METERED,
    /** For screening a schema. */
    SCHEMA,
    /** For coverage. */
    TRACED
  }

  static Job read(Request request) {
    return new Job(Mode.valueOf(request.text()), request.texts(), request.text(), request.numbers());
  }
}

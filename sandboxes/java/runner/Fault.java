package rung;

import java.util.ArrayList;
import java.util.List;

/** Why a run failed. An exception's methods may be the program's own, so it is read under a run's limits. */
final class Fault {
  private static final int MAX_MESSAGE_CHARS = 500;
  /** A framework may wrap the program's exception in one or two of its own. */
  private static final int MAX_CAUSES = 3;

  private volatile String message = "";
  /** A source's index and a line, for each of the program's frames, innermost first. */
  private final List<Integer> frames = new ArrayList<>();

  /** The failure of a test's own assertion, rather than of an `assert` in the program. */
  static boolean isAssertion(Throwable thrown) {
    if (!(thrown instanceof AssertionError)) return false;
    StackTraceElement[] trace = thrown.getStackTrace();
    return trace.length == 0 || MemoryFiles.indexOf(trace[0].getFileName()) > 0;
  }

  void readAssertion(Throwable thrown) {
    message = thrown.getMessage() == null ? "the assertion failed" : shortened(thrown.getMessage().strip());
  }

  void read(Throwable failure) {
    boolean wrapped = failure instanceof ExceptionInInitializerError && failure.getCause() != null;
    Throwable thrown = wrapped ? failure.getCause() : failure;
    message = thrown.getClass().getSimpleName();
    Throwable cause = thrown;
    for (int depth = 0; depth < MAX_CAUSES && cause != null && frames.isEmpty(); depth++) {
      for (StackTraceElement frame : cause.getStackTrace()) {
        int source = MemoryFiles.indexOf(frame.getFileName());
        if (source <= 0) frames.addAll(List.of(source, frame.getLineNumber()));
      }
      cause = cause.getCause();
    }
    String detail = thrown.getMessage();
    if (detail != null) message = (thrown instanceof Guard.Verdict ? "" : message + ": ") + shortened(detail);
  }

  private static String shortened(String text) {
    return text.substring(0, Math.min(text.length(), MAX_MESSAGE_CHARS));
  }

  /** The frames are not read while a thread that could not be stopped may be adding to them. */
  void writeTo(Reply reply, boolean clean) {
    reply.text(message).numbers(clean ? frames : List.of());
  }
}

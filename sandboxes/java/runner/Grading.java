package rung;

import java.util.ArrayList;
import java.util.List;

/** One test of a program, with fresh classes on a fresh thread. */
final class Grading {
  /** Far more than any course's expected output, and little enough to hold and send. */
  private static final int MAX_OUTPUT = 4_000_000;
  /** What a call prints is only ever shown in a chat message. */
  private static final int MAX_PRINTED_BYTES = 16_000;
  private static final int MAX_MESSAGE_CHARS = 500;
  /** The JVM's own default on Linux, so recursion ends about where it would at home. */
  private static final int STACK_BYTES = 1 << 20;

  private volatile String value = "";
  private volatile String message = "";
  private final List<Integer> lines = new ArrayList<>();

  static void run(Program program, Input input, int cpuMs, Reply reply) throws InterruptedException {
    boolean isWholeProgram = input.stdin() != null;
    Streams streams = new Streams(isWholeProgram ? MAX_OUTPUT : MAX_PRINTED_BYTES);
    Grading test = new Grading();
    streams.begin(input, program);
    Guard.begin(Long.MAX_VALUE, isWholeProgram, streams);
    Probes.begin(streams);
    boolean clean = true;
    try {
      Call call = program.fresh(input.callClass());
      clean = Supervisor.supervise(() -> test.enter(call, input), cpuMs, STACK_BYTES);
    } catch (ReflectiveOperationException | LinkageError | SecurityException unloadable) {
      Guard.fail(unloadable);
    }
    Ending ending = Guard.end(Ending.FINISHED, null);
    String log = Probes.end();
    String printed = streams.printed();
    // Programs that need a deep stack do all their work on a second thread. Its crash says more than an empty output.
    boolean diedUnseen = ending == Ending.FINISHED && isWholeProgram && printed.isEmpty() && Guard.uncaught() != null;
    Throwable failure = diedUnseen ? Guard.uncaught() : Guard.failure();
    if (diedUnseen) ending = Ending.CRASHED;
    if (streams.overflowed()) ending = Ending.OUTPUT;
    if (clean && ending == Ending.CRASHED) {
      // An exception's methods may be the program's own, so they run under the same limits.
      Guard.begin(Long.MAX_VALUE, false, null);
      clean = Supervisor.supervise(() -> test.describe(failure), cpuMs, STACK_BYTES);
    }
    reply.flag(clean).number(ending.ordinal()).text(ending == Ending.FINISHED ? test.value : "");
    reply.text(printed).text(test.message).numbers(clean ? test.lines : List.of()).text(log);
  }

  private void enter(Call call, Input input) {
    try {
      Object result = call.call(input.arguments());
      // A whole program goes on until its last thread ends.
      if (input.stdin() != null) return;
      value = Canonical.of(result, MAX_OUTPUT);
      Guard.end(Ending.FINISHED, null);
    } catch (Throwable thrown) {
      Guard.fail(thrown);
    }
  }

  private void describe(Throwable failure) {
    boolean wrapped = failure instanceof ExceptionInInitializerError && failure.getCause() != null;
    Throwable thrown = wrapped ? failure.getCause() : failure;
    message = thrown.getClass().getSimpleName();
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (MemoryFiles.PROGRAM_FILE.equals(frame.getFileName())) lines.add(frame.getLineNumber());
    }
    String detail = thrown.getMessage();
    if (detail == null) return;
    detail = detail.substring(0, Math.min(detail.length(), MAX_MESSAGE_CHARS));
    message = thrown instanceof Guard.Exit ? detail : message + ": " + detail;
  }
}

package rung;

/** One test of a program, with fresh classes on a fresh thread. */
final class Grading {
  /** Far more than any course's expected output, and little enough to hold and send. */
  private static final int MAX_OUTPUT = 4_000_000;
  /** What a call prints beside its value is only ever shown in a chat message. */
  private static final int MAX_PRINTED_BYTES = 16_000;
  /** The JVM's own default on Linux, so recursion ends about where it would at home. */
  static final int STACK_BYTES = 1 << 20;

  private volatile String value = "";

  static void run(Program program, Input input, int cpuMs, Reply reply) throws InterruptedException {
    boolean hasValue = input.answer() == Input.Answer.VALUE;
    Streams streams = new Streams(hasValue ? MAX_PRINTED_BYTES : MAX_OUTPUT);
    Grading test = new Grading();
    input.begin(program, streams, Long.MAX_VALUE);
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
    // Programs that need a deep stack do all their work on a second thread. Its crash says more than an empty output.
    boolean diedUnseen =
        ending == Ending.FINISHED && input.isWholeProgram() && Guard.uncaught() != null && streams.printed(0).isEmpty();
    Throwable failure = diedUnseen ? Guard.uncaught() : Guard.failure();
    if (diedUnseen) ending = Ending.CRASHED;
    String output = input.output(ending, test.value, streams, MAX_OUTPUT);
    if (streams.overflowed() || output.length() > MAX_OUTPUT) ending = Ending.OUTPUT;
    String printed = hasValue ? streams.printed(0) : "";
    Fault fault = new Fault();
    if (clean && ending == Ending.CRASHED) {
      Guard.begin(Long.MAX_VALUE, Guard.Exits.NONE, null);
      clean = Supervisor.supervise(() -> fault.read(failure), cpuMs, STACK_BYTES);
    }
    Defaults.restore();
    reply.flag(clean).number(ending.ordinal()).text(output.substring(0, Math.min(output.length(), MAX_OUTPUT)));
    fault.writeTo(reply.text(printed).text(log), clean);
  }

  private void enter(Call call, Input input) {
    try {
      value = input.enter(call, MAX_OUTPUT);
      // A whole program goes on until its last thread ends.
      if (!input.isWholeProgram()) Guard.end(Ending.FINISHED, null);
    } catch (Throwable thrown) {
      Guard.fail(thrown);
    }
  }
}

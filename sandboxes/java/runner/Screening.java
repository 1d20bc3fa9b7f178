package rung;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Many candidates on many inputs, on one thread. Each distinct output is sent once. */
final class Screening {
  /** Ample, so that the step limit ends runaway recursion, and always at the same place. */
  private static final int STACK_BYTES = 32 << 20;
  /** The reply is cut at the next candidate past this many characters of output, and Node asks for the rest. */
  private static final int MAX_OUTPUT_CHARS = 4_000_000;
  /** Bytes that a character of output can take in UTF-8. */
  private static final int BYTES_PER_CHAR = 3;

  private final Map<Integer, Program> programs;
  private final Input[] inputs;
  private final int[] stepLimits;
  /** For each candidate: its program, a count of sites, then each site and its variant. */
  private final int[] candidates;
  private final int outputLimit;
  private final int cpuMs;
  private final long deadline;
  private final boolean traced;

  private final Map<String, Integer> outputIds = new HashMap<>();
  private final List<String> outputs = new ArrayList<>();
  private final List<int[]> hits = new ArrayList<>();
  private int outputChars;
  /** Ends the reply, for session.ts to see. */
  private volatile String damage = "";
  /** For each run: its ending, its output and its steps. */
  private final int[] results;
  private volatile int written;

  Screening(Map<Integer, Program> programs, Request request) {
    this.programs = programs;
    inputs = new Input[request.number()];
    for (int i = 0; i < inputs.length; i++) inputs[i] = Input.read(request);
    stepLimits = request.numbers();
    results = new int[request.number() * inputs.length * 3];
    candidates = request.numbers();
    outputLimit = request.number();
    cpuMs = request.number();
    deadline = System.nanoTime() + request.number() * 1_000_000L;
    traced = request.number() != 0;
  }

  void run(Reply reply) throws InterruptedException {
    boolean clean = Supervisor.supervise(this::runAll, cpuMs, STACK_BYTES);
    Defaults.restore();
    synchronized (this) {
      reply.flag(clean).texts(outputs).numbers(results, written).number(hits.size());
      for (int[] offsets : hits) reply.numbers(offsets, offsets.length);
      reply.text(damage);
    }
  }

  private void runAll() {
    Streams streams = new Streams(outputLimit * BYTES_PER_CHAR);
    int at = 0;
    while (at < candidates.length && outputChars < MAX_OUTPUT_CHARS && System.nanoTime() < deadline) {
      Program program = programs.get(candidates[at]);
      int first = at + 2;
      at = first + 2 * candidates[at + 1];
      for (int i = first; i < at; i += 2) RungSchema.chosen[candidates[i]] = candidates[i + 1];
      // The first candidate is always finished, so that Node's next request has fewer.
      for (int i = 0; i < inputs.length && (first == 2 || System.nanoTime() < deadline); i++) {
        runOne(program, inputs[i], stepLimits[i], streams);
      }
      for (int i = first; i < at; i += 2) RungSchema.chosen[candidates[i]] = 0;
    }
  }

  private void runOne(Program program, Input input, int stepLimit, Streams streams) {
    String value = "";
    RungSchema.exit = 0;
    input.begin(program, streams, stepLimit);
    try {
      value = input.enter(program.reused(input.callClass()), outputLimit);
      if (input.isWholeProgram()) {
        Supervisor.awaitOtherThreads();
        Guard.runHooks();
      }
    } catch (Throwable thrown) {
      if (thrown instanceof NoClassDefFoundError) damage = thrown.getClass().getSimpleName();
      Guard.fail(thrown);
    }
    Ending ending = Guard.end(Ending.FINISHED, null);
    Thread.interrupted();
    String output = input.output(ending, value, streams, outputLimit);
    if (output.length() > outputLimit) record(Ending.OUTPUT, output.substring(0, outputLimit));
    else record(streams.overflowed() ? Ending.OUTPUT : ending, output);
  }

  private synchronized void record(Ending ending, String output) {
    Integer id = outputIds.get(output);
    if (id == null) {
      id = outputs.size();
      outputIds.put(output, id);
      outputs.add(output);
      outputChars += output.length();
    }
    int at = written;
    results[at] = ending.ordinal();
    results[at + 1] = id;
    results[at + 2] = (int) Math.min(Guard.steps, Integer.MAX_VALUE);
    written = at + 3;
    if (!traced) return;
    hits.add(Guard.hits.stream().toArray());
    Guard.hits.clear();
  }
}

package rung;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * What instrumented programs call. A run's ending is recorded before anything is thrown, and from then on every loop
 * and method throws again, so catching the error gains a program nothing.
 */
public final class Guard {
  /** Unwinding a frame costs several turns of a loop, so runaway recursion is cut sooner. */
  private static final int STEPS_PER_CALL = 4;
  /** Copying this many characters counts as one step, which bounds a string that keeps doubling. */
  private static final int CHARS_PER_STEP = 256;
  /** In all the large arrays of a screened run. A loop that hoards them would otherwise fill the heap each time. */
  private static final int MAX_ITEMS = 12 << 20;
  private static final int LARGE_ITEMS = 1 << 16;
  /** A builder grows without copying, so it has a ceiling instead. It is well above any screened output. */
  private static final int MAX_BUILDER_CHARS = 1 << 20;
  private static final long ROOM_POLL_NANOS = 1_000_000;

  private static final class Stop extends Error {
    Stop() {
      super(null, null, false, false);
    }
  }

  private static final Stop STOP = new Stop();

  static final BitSet hits = new BitSet();
  static long steps;
  private static long items;
  /** Counts the runs, so that a supervisor can tell a long run from many short ones. */
  static volatile int run;
  private static volatile long limit;
  private static Ending ending;
  private static Throwable failure;
  private static Throwable uncaught;
  private static Exits exits;
  private static int status;
  private static Streams streams;
  private static final List<Thread> hooks = new ArrayList<>();

  /** The statuses with which a run may exit. */
  enum Exits { NONE, ZERO, ANY }

  /** A failure that the runner itself has worded. */
  static class Verdict extends Exception {
    Verdict(String message) {
      super(message);
    }
  }

  /** The compiler's error in a method of the tests. */
  static final class Misfit extends Verdict {
    Misfit(String message) {
      super(message);
    }
  }

  private Guard() {}

  static synchronized void begin(long stepLimit, Exits allowed, Streams ownStreams) {
    run++;
    steps = items = 0;
    limit = stepLimit;
    ending = null;
    failure = uncaught = null;
    exits = allowed;
    status = 0;
    streams = ownStreams;
    hooks.clear();
  }

  /** The first ending of a run stands. */
  static synchronized Ending end(Ending how, Throwable why) {
    if (ending == null) {
      ending = how;
      failure = why;
      limit = -1;
      if (streams != null) streams.seal();
    }
    return ending;
  }

  static synchronized void timeOut(int staleRun) {
    if (run == staleRun) end(Ending.TIME, null);
  }

  static void fail(Throwable thrown) {
    end(thrown instanceof OutOfMemoryError ? Ending.MEMORY : Ending.CRASHED, thrown);
  }

  /** An exception that ended one of the program's other threads. */
  static synchronized void noteUncaught(Throwable thrown) {
    if (ending == null && uncaught == null) uncaught = thrown;
  }

  static synchronized Throwable uncaught() {
    return uncaught;
  }

  static boolean hasEnded() {
    return limit < 0;
  }

  static synchronized Throwable failure() {
    return failure;
  }

  /** Null while the run goes on. */
  static synchronized Ending ending() {
    return ending;
  }

  static synchronized int status() {
    return status;
  }

  private static Stop stop(Ending how, Throwable why) {
    end(how, why);
    return STOP;
  }

  public static void turn() {
    if (++steps > limit) throw stop(Ending.TIME, null);
  }

  public static void enter() {
    if ((steps += STEPS_PER_CALL) > limit) throw stop(Ending.TIME, null);
  }

  public static String built(String text) {
    if (text != null && (steps += text.length() / CHARS_PER_STEP) > limit) throw stop(Ending.TIME, null);
    return text;
  }

  public static int sized(int length) {
    if (length >= LARGE_ITEMS && (items += length) > MAX_ITEMS) throw stop(Ending.MEMORY, null);
    return length;
  }

  public static StringBuilder grown(StringBuilder text) {
    if (text != null && text.length() > MAX_BUILDER_CHARS) throw stop(Ending.MEMORY, null);
    return text;
  }

  public static void hit(int offset) {
    hits.set(offset);
  }

  public static Error missingReturn() {
    return stop(Ending.INVALID, null);
  }

  /** A test of a class's locking may start a thousand threads, so each waits until the jail has room for it. */
  public static void start(Thread thread) {
    while (true) {
      try {
        thread.start();
        return;
      } catch (OutOfMemoryError noRoom) {
        turn();
        LockSupport.parkNanos(ROOM_POLL_NANOS);
      }
    }
  }

  public static Error misfit(String message) {
    return stop(Ending.CRASHED, new Misfit(message));
  }

  static Error refuse(String message) {
    return stop(Ending.CRASHED, new Verdict(message));
  }

  public static synchronized void addShutdownHook(Thread hook) {
    hooks.add(hook);
  }

  public static synchronized boolean removeShutdownHook(Thread hook) {
    return hooks.remove(hook);
  }

  private static synchronized List<Thread> takeHooks() {
    List<Thread> taken = List.copyOf(hooks);
    hooks.clear();
    return taken;
  }

  static synchronized boolean hasHooks() {
    return exits != Exits.NONE && ending == null && !hooks.isEmpty();
  }

  /** Does what the JVM does as a whole program ends. */
  static void runHooks() {
    if (!hasHooks()) return;
    List<Thread> taken = takeHooks();
    try {
      for (Thread hook : taken) hook.start();
      for (Thread hook : taken) hook.join();
    } catch (InterruptedException stopped) {
      // The supervisor has ended the run.
    }
  }

  public static void exit(int status) {
    runHooks();
    halt(status);
  }

  public static synchronized void halt(int given) {
    // The system keeps only the lowest byte.
    if (ending == null) status = given & 0xff;
    if (exits == Exits.ANY || exits == Exits.ZERO && status == 0) throw stop(Ending.FINISHED, null);
    throw refuse(given == 0 ? "System.exit(0) ended the program before it returned a value" : "exit status " + given);
  }
}

package rung;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;

/**
 * One run of JUnit, whose tests share their classes as they do under any build tool. It stands still after each test
 * until Node asks for the next, so that each has its own limits and no verdict is lost with the JVM.
 */
final class Launch implements Framework.Listener {
  /** No one reads what the tests print. */
  private static final int MAX_PRINTED_BYTES = 1;

  /** In the order of VERDICTS in suite-protocol.ts. `NONE` leaves it to the run's ending. */
  private enum Verdict { NONE, PASSED, FAILED, IGNORED, MISFIT }

  /** The one kind of error that JUnit does not catch. */
  private static final class Abandoned extends OutOfMemoryError {}

  private final Semaphore paused = new Semaphore(0);
  private final Semaphore resumed = new Semaphore(0);
  private final Program program;
  private final int cpuMs;
  private final Thread worker;
  private final List<String> planned = new ArrayList<>();
  private volatile boolean abandoned;
  private String id;
  private String name;
  private Verdict verdict;
  private Fault fault;

  /** `wanted` is null for all tests. */
  Launch(Program program, List<String> engines, List<String> wanted, Map<String, String> files, int cpuMs) {
    this.program = program;
    this.cpuMs = cpuMs;
    Workspace.begin(files, true);
    new Streams(MAX_PRINTED_BYTES).begin(new byte[0], false, false);
    Chance.begin(null);
    worker = Supervisor.newWorker(() -> run(engines, wanted), Grading.STACK_BYTES);
  }

  private void run(List<String> engines, List<String> wanted) {
    try {
      ClassLoader loader = program.forTests();
      Thread.currentThread().setContextClassLoader(loader);
      var junit = (Framework) Libraries.LOADER.loadClass(Framework.ADAPTER).getConstructor().newInstance();
      List<Class<?>> classes = new ArrayList<>();
      for (String test : program.testClasses) classes.add(loader.loadClass(test));
      for (String found : junit.discover(engines, classes)) {
        if (wanted == null) planned.add(found);
        else for (String one : wanted) if (one.equals(found) || one.startsWith(found + "/")) planned.add(one);
      }
      pause();
      if (!planned.isEmpty()) junit.execute(planned, this);
      Guard.end(Ending.FINISHED, null);
    } catch (Throwable thrown) {
      Guard.fail(thrown);
      if (!abandoned && Guard.ending() == Ending.CRASHED) fault.read(Guard.failure());
    }
  }

  private void pause() {
    paused.release();
    resumed.acquireUninterruptibly();
    Thread.interrupted();
    if (abandoned) throw new Abandoned();
  }

  @Override
  public void ended(String id, String name, Throwable thrown) {
    if (abandoned) throw new Abandoned();
    if (thrown instanceof OutOfMemoryError) Guard.fail(thrown);
    else if (thrown != null && isTimeout(thrown)) Guard.end(Ending.TIME, null);
    try {
      judge(thrown);
    } catch (Throwable fromItsMethods) {
      Guard.fail(fromItsMethods);
    }
    this.id = id;
    this.name = name;
    pause();
  }

  @Override
  public void ignored(String id, String name) {
    ended(id, name, new Guard.Verdict("ignored"));
  }

  private static boolean isTimeout(Throwable thrown) {
    if (Program.defined(thrown.getClass())) return false;
    return thrown instanceof TimeoutException
        || thrown.getClass().getSimpleName().equals("TestTimedOutException")
        || String.valueOf(thrown.getMessage()).matches("(?s).*execution (timed out after|exceeded timeout of) \\d+ ms.*");
  }

  private void judge(Throwable thrown) {
    if (Guard.hasEnded()) {
      // The test may have caught what stopped it.
      if (Guard.failure() instanceof Guard.Verdict given) fault.read(given);
      if (Guard.failure() instanceof Guard.Misfit) verdict = Verdict.MISFIT;
    } else if (thrown == null) verdict = Verdict.PASSED;
    else if (thrown instanceof Guard.Verdict) verdict = Verdict.IGNORED;
    else if (Fault.isAssertion(thrown)) {
      fault.readAssertion(thrown);
      verdict = Verdict.FAILED;
    } else fault.read(thrown);
  }

  /** Runs as far as the next verdict, or the first time as far as knowing the tests. False once it is over. */
  boolean step(Reply reply) throws InterruptedException {
    boolean isFirst = worker.getState() == Thread.State.NEW;
    id = name = "";
    verdict = Verdict.NONE;
    fault = new Fault();
    Guard.begin(Long.MAX_VALUE, Guard.Exits.NONE, null);
    if (isFirst) worker.start();
    else resumed.release();
    boolean clean = Supervisor.superviseUntil(worker, cpuMs, paused);
    Ending ending = Guard.ending();
    // After a limit, the program's state and threads are not for the next test to inherit.
    if (clean && worker.isAlive() && ending != null && (ending != Ending.CRASHED || isFirst)) {
      abandoned = true;
      resumed.release();
      clean = Supervisor.superviseUntil(worker, cpuMs, new Semaphore(0));
    }
    boolean isOver = !clean || !worker.isAlive();
    if (isOver) Defaults.restore();
    boolean stands = ending == null || verdict == Verdict.MISFIT;
    reply.flag(clean).flag(isOver).texts(isFirst && clean ? planned : List.of()).text(id).text(name);
    reply.number((stands ? verdict : Verdict.NONE).ordinal()).number((ending == null ? Ending.CRASHED : ending).ordinal());
    fault.writeTo(reply, clean);
    return !isOver;
  }
}

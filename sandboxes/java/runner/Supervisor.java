package rung;

import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Holds runs to their time. Two clocks count against a run: the CPU time of its threads, and the time for which all of
 * them sleep or wait. Waiting for a core moves neither.
 */
final class Supervisor {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final ClassLoadingMXBean CLASSES = ManagementFactory.getClassLoadingMXBean();
  /** CPU time that is not charged while classes are being loaded, as a framework's or a library's are on first use. */
  private static final long LOADING_NANOS = 1_000_000_000;
  private static final int POLL_MS = 4;
  /** On either clock, for a stopped run to reach its next check. One that does not is inside the JDK for good. */
  private static final int GRACE_MS = 250;
  private static final long NANOS_PER_MS = 1_000_000;
  /** Above the jail's limit on threads. */
  private static final int MAX_THREADS = 128;
  /** One for all runs: before JDK 19 a thread group is never collected. */
  private static final ThreadGroup GROUP = new ThreadGroup("program") {
    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
      // As in any JVM, this ends only the thread. Running out of memory is a limit, and ends the run.
      if (thrown instanceof OutOfMemoryError) Guard.fail(thrown);
      else Guard.noteUncaught(thrown);
    }
  };

  private final long limitNanos;
  private final Map<Thread, Long> cpuSeen = new IdentityHashMap<>();
  private int run;
  private long cpuNanos;
  private long idleNanos;
  private long loadingNanos;
  private long classesSeen;
  private boolean stopping;

  private Supervisor(int cpuMs) {
    limitNanos = cpuMs * NANOS_PER_MS;
  }

  /** Runs work that begins one run or many. False if it left a thread that cannot be stopped. */
  static boolean supervise(Runnable work, int cpuMs, long stackBytes) throws InterruptedException {
    Thread worker = newWorker(work, stackBytes);
    worker.start();
    return new Supervisor(cpuMs).watch(worker, null);
  }

  static Thread newWorker(Runnable work, long stackBytes) {
    return new Thread(GROUP, work, "main", stackBytes);
  }

  /** The same for a worker that has been started, until it ends or releases `paused`. */
  static boolean superviseUntil(Thread worker, int cpuMs, Semaphore paused) throws InterruptedException {
    return new Supervisor(cpuMs).watch(worker, paused);
  }

  private static Thread[] threads() {
    Thread[] threads = new Thread[MAX_THREADS];
    return Arrays.copyOf(threads, GROUP.enumerate(threads));
  }

  /** For a worker that begins many runs: a whole program goes on until its last thread ends. */
  static void awaitOtherThreads() throws InterruptedException {
    if (GROUP.activeCount() == 1) return;
    for (Thread thread : threads()) if (thread != Thread.currentThread() && !thread.isDaemon()) thread.join();
  }

  private boolean watch(Thread first, Semaphore paused) throws InterruptedException {
    Thread worker = first;
    while (true) {
      if (paused != null) {
        if (paused.tryAcquire(POLL_MS, TimeUnit.MILLISECONDS)) return true;
      } else if (worker.isAlive()) worker.join(POLL_MS);
      else Thread.sleep(POLL_MS);
      Thread[] threads = threads();
      boolean isOver = !worker.isAlive() && Arrays.stream(threads).allMatch(Thread::isDaemon);
      if (isOver && Guard.hasHooks()) {
        worker = new Thread(GROUP, Guard::runHooks);
        worker.start();
        continue;
      }
      if (threads.length == 0) return true;
      if (isOver) Guard.end(Ending.FINISHED, null);
      charge(threads);
      if (stopping && Math.max(cpuNanos, idleNanos) > GRACE_MS * NANOS_PER_MS) return false;
      if (!stopping && (Guard.hasEnded() && !worker.isAlive() || Math.max(cpuNanos, idleNanos) > limitNanos)) stop();
      if (stopping) for (Thread thread : threads) if (thread.getState() != Thread.State.RUNNABLE) thread.interrupt();
    }
  }

  private void stop() {
    Guard.timeOut(run);
    stopping = true;
    cpuNanos = idleNanos = 0;
  }

  /** A run is charged from the first poll that sees it, which spares short runs a system call each. */
  private void charge(Thread[] threads) {
    boolean idle = true;
    long usedNanos = 0;
    for (Thread thread : threads) {
      long cpu = THREADS.getThreadCpuTime(thread.getId());
      if (cpu < 0) continue;
      Long before = cpuSeen.put(thread, cpu);
      usedNanos += cpu - (before == null ? 0 : before);
      idle &= thread.getState() != Thread.State.RUNNABLE;
    }
    long classes = CLASSES.getTotalLoadedClassCount();
    if (classes > classesSeen && loadingNanos < LOADING_NANOS) loadingNanos += usedNanos;
    else cpuNanos += usedNanos;
    classesSeen = classes;
    if (idle) idleNanos += POLL_MS * NANOS_PER_MS;
    if (run == Guard.run) return;
    run = Guard.run;
    stopping = false;
    cpuNanos = idleNanos = loadingNanos = 0;
  }
}

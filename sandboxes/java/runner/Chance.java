package rung;

import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * What instrumented programs call for random numbers. Under a test's seed they all draw on one sequence, so a program
 * that makes a new Random for each number agrees with one that keeps it.
 */
public final class Chance {
  private static final class Seeded extends Random {
    private final boolean isMade;

    Seeded(long seed) {
      super(seed);
      isMade = true;
    }

    @Override
    public synchronized void setSeed(long seed) {
      if (!isMade) super.setSeed(seed);
    }
  }

  private static volatile Random seeded;

  private Chance() {}

  static void begin(Long seed) {
    seeded = seed == null ? null : new Seeded(seed);
  }

  public static Random made(Random own) {
    return seeded == null ? own : seeded;
  }

  public static double random() {
    return seeded == null ? Math.random() : seeded.nextDouble();
  }

  public static void shuffle(List<?> items) {
    Collections.shuffle(items, made(new Random()));
  }
}

package rung;

/** The switches of a schema. Its name is one that a student's own class is unlikely to hide. */
public final class RungSchema {
  /** Begins every name that schema.ts adds to a program. */
  static final String PREFIX = "rung$";
  /** MAX_SITES in schema.ts. */
  private static final int MAX_SITES = 4096;

  /** For each site, the variant in force, or 0 for the original text. */
  public static final int[] chosen = new int[MAX_SITES];
  /** How the last variant of a statement was left. It stays 0 when that was by `return`. */
  public static int exit;

  private RungSchema() {}

  public static int takeExit() {
    int taken = exit;
    exit = 0;
    return taken;
  }
}

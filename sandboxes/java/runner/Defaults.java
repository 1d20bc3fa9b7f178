package rung;

import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;

/** What a course's own tests may change in a JVM that confined programs share, and may be stopped before undoing. */
final class Defaults {
  private static final Locale LOCALE = Locale.getDefault();
  private static final Properties PROPERTIES = (Properties) System.getProperties().clone();

  private Defaults() {}

  /** The first call, before any test, notes what is to be restored. */
  static void restore() {
    Locale.setDefault(LOCALE);
    System.setProperties((Properties) PROPERTIES.clone());
    TimeZone.setDefault(null);
    Workspace.touch();
  }
}

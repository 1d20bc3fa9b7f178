package rung;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** What a traced program calls. It writes a log in the format of ../../tracing.ts, which lasts for one run. */
public final class Probes {
  private static final int LOG_CHARS = 256 << 10;
  private static final int ITEMS = 8;
  private static final int STRING_CHARS = 40;
  private static final int NESTING = 2;

  private static StringBuffer log = new StringBuffer();
  private static final Map<String, String> last = new HashMap<>();
  private static Streams streams;
  private static int depth;

  private Probes() {}

  static void begin(Streams ownStreams) {
    streams = ownStreams;
    depth = 0;
  }

  static String end() {
    String whole = log.toString();
    log = new StringBuffer();
    last.clear();
    streams = null;
    return whole;
  }

  private static void record(String line) {
    if (streams == null || Guard.hasEnded()) return;
    log.append(line + "\n");
    if (log.length() < LOG_CHARS) return;
    log.append("!\n");
    Guard.end(Ending.TIME, null);
  }

  private static synchronized void mark(char event, int site, String names, Object[] values) {
    if (streams == null) return;
    String[] each = names.split(" ");
    for (int i = 0; i < values.length; i++) {
      String line = "v" + each[i] + " " + sizeOf(values[i]) + " " + show(values[i], 0);
      if (!line.equals(last.get(each[i]))) record(line);
      last.put(each[i], line);
    }
    record("" + event + site + " " + depth + " " + streams.length());
  }

  public static void enter() {
    depth++;
  }

  public static void leave() {
    depth--;
  }

  public static int at(int site, String names, Object[] values) {
    mark('@', site, names, values);
    return site;
  }

  public static void done(int site, String names, Object[] values) {
    mark('.', site, names, values);
  }

  public static boolean test(int site, boolean held, String names, Object[] values) {
    mark(held ? '+' : '-', site, names, values);
    return held;
  }

  public static <T> T see(int watch, T value) {
    record("w" + watch + " " + depth + " " + show(value, 0));
    return value;
  }

  // A boxed value would compare by identity, and would choose `remove(Object)` over `remove(int)`.
  public static boolean see(int watch, boolean value) { return see(watch, (Boolean) value); }
  public static char see(int watch, char value) { return see(watch, (Character) value); }
  public static byte see(int watch, byte value) { return see(watch, (Byte) value); }
  public static short see(int watch, short value) { return see(watch, (Short) value); }
  public static int see(int watch, int value) { return see(watch, (Integer) value); }
  public static long see(int watch, long value) { return see(watch, (Long) value); }
  public static float see(int watch, float value) { return see(watch, (Float) value); }
  public static double see(int watch, double value) { return see(watch, (Double) value); }

  /** Only the JDK's own values are written out, since a class's own toString could do anything. */
  private static boolean isPlain(Object value) {
    return value != null && value.getClass().getClassLoader() == null;
  }

  private static int sizeOf(Object value) {
    if (value != null && value.getClass().isArray()) return Array.getLength(value);
    if (!isPlain(value)) return -1;
    if (value instanceof CharSequence text) return text.length();
    if (value instanceof Map<?, ?> map) return map.size();
    // A view of a list throws once the list has changed.
    return value instanceof Collection<?> items && !value.getClass().getName().contains("SubList") ? items.size() : -1;
  }

  private static String show(Object value, int nesting) {
    if (value == null) return "null";
    if (isPlain(value)) {
      if (value instanceof Character) return quoted(value.toString(), '\'');
      if (value instanceof CharSequence text) return quoted(text, '"');
      if (value instanceof Number || value instanceof Boolean) return shortened(value.toString());
      if (value instanceof Map.Entry<?, ?> entry) return show(entry.getKey(), nesting) + "=" + show(entry.getValue(), nesting);
    }
    int size = sizeOf(value);
    if (size < 0) return isPlain(value) ? "" : "<" + value.getClass().getSimpleName() + ">";
    Iterator<?> items = value instanceof Map<?, ?> map ? map.entrySet().iterator()
        : value instanceof Collection<?> collection ? collection.iterator() : null;
    List<String> shown = new ArrayList<>();
    for (int i = 0; i < size && i < ITEMS && nesting < NESTING; i++) {
      shown.add(show(items == null ? Array.get(value, i) : items.next(), nesting + 1));
    }
    if (shown.size() < size) shown.add("…");
    return value instanceof Map ? "{" + String.join(", ", shown) + "}" : shown.toString();
  }

  private static String shortened(CharSequence text) {
    return text.length() > STRING_CHARS ? text.subSequence(0, STRING_CHARS) + "…" : text.toString();
  }

  private static String quoted(CharSequence text, char quote) {
    StringBuilder written = new StringBuilder().append(quote);
    for (char letter : shortened(text).toCharArray()) {
      int escape = "\n\t\r\0\\".indexOf(letter);
      if (escape >= 0) written.append('\\').append("ntr0\\".charAt(escape));
      else written.append(letter == quote ? "\\" : "").append(letter);
    }
    return written.append(quote).toString();
  }
}

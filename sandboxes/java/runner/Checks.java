package rung;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.BaseStream;

/** What an assertion that has been lifted into a call may import. Students read these names. */
public final class Checks {
  /** Above any value that a check may have. */
  private static final int MAX_ITEM_CHARS = 100_000;

  private Checks() {}

  /** The verdict of an assertion, by its own library. */
  public static boolean passes(Answers.Valueless assertion) throws Throwable {
    try {
      assertion.run();
      return true;
    } catch (AssertionError failed) {
      return false;
    }
  }

  public static int sizeOf(Object value) {
    if (value instanceof CharSequence text) return text.length();
    return value instanceof Map<?, ?> map ? map.size() : itemsOf(value).size();
  }

  /** Equal for two collections that have the same items as many times each. */
  public static Object inAnyOrder(Object value) throws IllegalAccessException {
    if (value == null || value instanceof Map) return value;
    record Written(String text, Object item) {}
    List<Written> items = new ArrayList<>();
    for (Object item : itemsOf(value)) items.add(new Written(Canonical.of(item, MAX_ITEM_CHARS), item));
    items.sort((a, b) -> a.text().compareTo(b.text()));
    return items.stream().map(Written::item).toList();
  }

  public static Object asSet(Object value) {
    return value == null || value instanceof Map ? value : new HashSet<>(itemsOf(value));
  }

  private static List<Object> itemsOf(Object value) {
    List<Object> items = new ArrayList<>();
    if (value.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(value); i++) items.add(Array.get(value, i));
      return items;
    }
    Iterator<?> rest = value instanceof BaseStream<?, ?> stream ? stream.iterator() : ((Iterable<?>) value).iterator();
    while (rest.hasNext()) {
      Guard.turn();
      items.add(rest.next());
    }
    return items;
  }
}

package rung;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes a value as Java would. Lists, sets and maps read the same whatever their class, just as they compare. */
final class Canonical {
  /** Deep enough for a long linked list, and the end of a value that holds itself. */
  private static final int MAX_DEPTH = 500;

  private static final class TooLarge extends Exception {
    TooLarge() {
      super(null, null, false, false);
    }
  }

  private final StringBuilder text = new StringBuilder();
  private final int maxChars;
  private int depth;

  private Canonical(int maxChars, int depth) {
    this.maxChars = maxChars;
    this.depth = depth;
  }

  /** Ends the run with `output` if the value is too large. It may run the program's own code. */
  static String of(Object value, int maxChars) throws IllegalAccessException {
    if (value instanceof Boolean || value instanceof Integer) return value.toString();
    if (value instanceof Answers.Raised raised) return raised.text();
    try {
      return new Canonical(maxChars, 0).value(value).text.toString();
    } catch (TooLarge tooLarge) {
      Guard.end(Ending.OUTPUT, null);
      return "";
    }
  }

  private Canonical put(String piece) throws TooLarge {
    if (text.length() + piece.length() > maxChars) throw new TooLarge();
    text.append(piece);
    return this;
  }

  private Canonical value(Object value) throws TooLarge, IllegalAccessException {
    if (++depth > MAX_DEPTH) throw new TooLarge();
    if (value == null || value instanceof Boolean || value instanceof Integer) put(String.valueOf(value));
    else if (value instanceof String string) quoted(string, '"');
    else if (value instanceof Character) quoted(value.toString(), '\'');
    else if (value instanceof Long) put(value + "L");
    else if (value instanceof Double number) decimal(number.toString(), "Double", "");
    else if (value instanceof Float number) decimal(number.toString(), "Float", "f");
    else if (value instanceof Short) put("(short) " + value);
    else if (value instanceof Byte) put("(byte) " + value);
    else composite(value);
    depth--;
    return this;
  }

  private void decimal(String digits, String box, String suffix) throws TooLarge {
    put(switch (digits) {
      case "NaN" -> box + ".NaN";
      case "Infinity" -> box + ".POSITIVE_INFINITY";
      case "-Infinity" -> box + ".NEGATIVE_INFINITY";
      default -> digits + suffix;
    });
  }

  private void quoted(String string, char quote) throws TooLarge {
    if (string.length() > maxChars) throw new TooLarge();
    text.append(quote);
    for (int at = 0; at < string.length(); ) {
      int point = string.codePointAt(at);
      at += Character.charCount(point);
      int escape = point < ' ' ? "\b\t\n\f\r".indexOf(point) : -1;
      if (point == quote || point == '\\') text.append('\\').append((char) point);
      else if (escape >= 0) text.append('\\').append("btnfr".charAt(escape));
      else if (Character.isISOControl(point) || point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
        text.append('\\').append('u').append(Integer.toHexString(0x10000 | point), 1, 5);
      } else text.appendCodePoint(point);
    }
    put(String.valueOf(quote));
  }

  private void composite(Object value) throws TooLarge, IllegalAccessException {
    Class<?> type = value.getClass();
    if (type.isArray()) array(value);
    else if (value instanceof List<?> list) put("List.of(").items(list).put(")");
    else if (value instanceof Set<?> set) put("Set.of(").sorted(set).put(")");
    else if (value instanceof Map<?, ?> map) put("Map.of(").sorted(pairsOf(map)).put(")");
    else if (value instanceof Pair pair) value(pair.key()).put(", ").value(pair.value());
    else if (value instanceof Enum<?> one) put(one.getDeclaringClass().getSimpleName() + "." + one.name());
    else if (value instanceof Optional<?> optional) {
      if (optional.isPresent()) put("Optional.of(").value(optional.get()).put(")");
      else put("Optional.empty()");
    } else put("new " + type.getSimpleName() + "(").items(partsOf(value)).put(")");
  }

  private void array(Object array) throws TooLarge, IllegalAccessException {
    put("new " + array.getClass().getSimpleName() + "{");
    for (int i = 0; i < Array.getLength(array); i++) put(i == 0 ? "" : ", ").value(Array.get(array, i));
    put("}");
  }

  private Canonical items(Collection<?> items) throws TooLarge, IllegalAccessException {
    String separator = "";
    for (Object item : items) {
      put(separator).value(item);
      separator = ", ";
    }
    return this;
  }

  private Canonical sorted(Collection<?> items) throws TooLarge, IllegalAccessException {
    List<String> texts = new ArrayList<>();
    int room = maxChars - text.length();
    for (Object item : items) {
      String written = new Canonical(room, depth).value(item).text.toString();
      room -= written.length();
      texts.add(written);
    }
    texts.sort(null);
    return put(String.join(", ", texts));
  }

  private record Pair(Object key, Object value) {}

  private static List<Pair> pairsOf(Map<?, ?> map) {
    List<Pair> pairs = new ArrayList<>();
    for (Map.Entry<?, ?> entry : map.entrySet()) pairs.add(new Pair(entry.getKey(), entry.getValue()));
    return pairs;
  }

  /** A program's own object is shown by its fields, so its `toString` cannot pass it off as another value. */
  private static List<?> partsOf(Object value) throws IllegalAccessException {
    if (value instanceof Collection<?> collection) return List.of(Arrays.asList(collection.toArray()));
    if (!Program.defined(value.getClass())) return List.of(value.toString());
    List<Object> parts = new ArrayList<>();
    for (Class<?> type = value.getClass(); Program.defined(type); type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
        field.setAccessible(true);
        parts.add(field.get(value));
      }
    }
    return parts;
  }
}

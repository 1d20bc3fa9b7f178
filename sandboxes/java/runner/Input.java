package rung;

import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** One test: the class that enters the program, and either the call's arguments or, if not null, standard input. */
record Input(String callClass, Object[] arguments, byte[] stdin) {
  static Input read(Request request) {
    String callClass = request.text();
    Object[] arguments = new Object[request.number()];
    for (int i = 0; i < arguments.length; i++) arguments[i] = argument(request.text(), request.texts());
    List<String> stdin = request.texts();
    return new Input(callClass, arguments, stdin.isEmpty() ? null : stdin.get(0).getBytes(StandardCharsets.UTF_8));
  }

  private static Object argument(String type, List<String> values) {
    if (!type.endsWith("[]")) return scalar(type, values.get(0));
    String element = type.substring(0, type.length() - 2);
    Object array = Array.newInstance(classOf(element), values.size());
    for (int i = 0; i < values.size(); i++) Array.set(array, i, scalar(element, values.get(i)));
    return array;
  }

  private static Class<?> classOf(String type) {
    return switch (type) {
      case "int" -> int.class;
      case "long" -> long.class;
      case "double" -> double.class;
      case "boolean" -> boolean.class;
      case "char" -> char.class;
      default -> String.class;
    };
  }

  private static Object scalar(String type, String value) {
    return switch (type) {
      case "int" -> Integer.valueOf(value);
      case "long" -> Long.valueOf(value);
      case "double" -> Double.valueOf(value);
      case "boolean" -> Boolean.valueOf(value);
      case "char" -> Character.valueOf(value.charAt(0));
      // As a literal is, which a program that compares strings with == can tell.
      default -> value.intern();
    };
  }
}

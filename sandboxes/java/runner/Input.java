package rung;

import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** One test: the class that enters the program, its literal arguments, and `Surroundings` of ../../sandbox.ts. */
record Input(
    String callClass, Object[] arguments, Answer answer, byte[] stdin, Map<String, String> files,
    List<String> written, boolean status, Long seed) {
  enum Answer {
    /** Of a call. */
    VALUE,
    /** What a call prints, as a JSON string. */
    PRINTED,
    /** Of a whole program. */
    OUTPUT
  }

  static Input read(Request request) {
    String callClass = request.text();
    Object[] arguments = new Object[request.number()];
    for (int i = 0; i < arguments.length; i++) arguments[i] = argument(request.text(), request.texts());
    return new Input(
        callClass, arguments, Answer.valueOf(request.text()), request.text().getBytes(StandardCharsets.UTF_8),
        request.files(), request.texts(), request.number() != 0,
        request.texts().stream().findFirst().map(Long::valueOf).orElse(null));
  }

  boolean isWholeProgram() {
    return answer == Answer.OUTPUT;
  }

  /** Sets up all that a run can see. */
  void begin(Program program, Streams streams, long stepLimit) {
    Workspace.begin(files, program.reachesDescriptors);
    streams.begin(stdin, answer != Answer.VALUE, program.reachesDescriptors);
    Chance.begin(seed);
    Answers.begin(streams);
    Guard.begin(stepLimit, !isWholeProgram() ? Guard.Exits.NONE : status ? Guard.Exits.ANY : Guard.Exits.ZERO, streams);
  }

  /** The output of a run that has ended. `value` is a call's, or null if what it printed is the answer. */
  String output(Ending ending, String value, Streams streams, int maxChars) {
    if (!isWholeProgram()) return ending != Ending.FINISHED ? "" : value != null ? value : Answers.printed();
    if (ending != Ending.FINISHED || written.isEmpty() && !status) return streams.printed(0);
    // As ../../outcome.ts joins them.
    StringBuilder output = new StringBuilder(streams.printed(0));
    for (String name : written) {
      String text = Workspace.read(name, maxChars - output.length());
      output.append('\u001e').append(text == null ? "no file " + name + "\n" : "file " + name + "\n" + text);
    }
    return status ? output + "\u001eexit status " + Guard.status() + "\n" : output.toString();
  }

  /** Calls the program. Returns the `value` that `output` takes. */
  String enter(Call call, int maxChars) throws Throwable {
    Object result = call.call(arguments);
    if (answer == Answer.PRINTED) System.out.flush();
    return answer == Answer.VALUE || result instanceof Answers.Raised ? Canonical.of(result, maxChars) : null;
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

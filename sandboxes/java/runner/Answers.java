package rung;

/** What the classes of ../calls.ts use for a call that may throw, or whose answer is what it prints. */
public final class Answers {
  public interface Valued {
    Object run() throws Throwable;
  }

  public interface Valueless {
    void run() throws Throwable;
  }

  record Raised(String text) {}

  private static Streams streams;
  private static int setupBytes;

  private Answers() {}

  static void begin(Streams ownStreams) {
    streams = ownStreams;
    setupBytes = 0;
  }

  /** javac chooses this one for any expression that has a value. */
  public static Valued of(Valued expression) {
    return expression;
  }

  public static Valued of(Valueless expression) {
    return () -> {
      expression.run();
      return null;
    };
  }

  /** Runs a call's expression, after its set-up. `type` is null if it should throw nothing. */
  public static Object evaluate(Valued expression, Class<?> type, String name, boolean withMessage) throws Throwable {
    System.out.flush();
    setupBytes = (int) streams.length();
    try {
      return expression.run();
    } catch (Throwable thrown) {
      if (type == null || !type.isInstance(thrown) || Guard.hasEnded()) throw thrown;
      return new Raised("raises " + name + (withMessage ? ": " + thrown.getMessage() : ""));
    }
  }

  /** What the expression printed, as JSON.stringify writes it. */
  static String printed() {
    StringBuilder json = new StringBuilder("\"");
    for (char letter : streams.printed(setupBytes).toCharArray()) {
      int escape = "\"\\\b\t\n\f\r".indexOf(letter);
      if (escape >= 0) json.append('\\').append("\"\\btnfr".charAt(escape));
      else if (letter < ' ') json.append('\\').append('u').append(Integer.toHexString(0x10000 | letter), 1, 5);
      else json.append(letter);
    }
    return json.append('"').toString();
  }
}

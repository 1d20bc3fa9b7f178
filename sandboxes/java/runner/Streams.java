package rung;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** A program's standard streams. */
final class Streams {
  private static final byte[] NO_INPUT = {};

  private final Capture capture = new Capture();
  private final PrintStream out = unclosable(capture);
  private final int maxBytes;
  private boolean isAnswer;

  /** Past `maxBytes`, a whole program is stopped. What a call prints is not its answer, so the rest is just dropped. */
  Streams(int maxBytes) {
    this.maxBytes = maxBytes;
    System.setOut(out);
    System.setErr(unclosable(OutputStream.nullOutputStream()));
  }

  private static PrintStream unclosable(OutputStream sink) {
    return new PrintStream(sink, false, StandardCharsets.UTF_8) {
      @Override
      public void close() {}
    };
  }

  void begin(Input input) {
    isAnswer = input.stdin() != null;
    capture.reset();
    System.setIn(new ByteArrayInputStream(isAnswer ? input.stdin() : NO_INPUT));
    if (System.out != out) System.setOut(out);
  }

  String printed() {
    return capture.toString(StandardCharsets.UTF_8);
  }

  private final class Capture extends ByteArrayOutputStream {
    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int from, int length) {
      if (Guard.hasEnded()) return;
      int room = maxBytes - count;
      super.write(bytes, from, Math.min(length, room));
      if (length > room && isAnswer) Guard.end(Ending.OUTPUT, null);
    }
  }
}

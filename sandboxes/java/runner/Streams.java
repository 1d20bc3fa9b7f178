package rung;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/**
 * A program's standard streams, layered as the JDK's own are: what is left unflushed at the end is lost, and a stream
 * that has been closed stays closed. They lead to memory, which is quicker, unless the program can tell.
 */
final class Streams {
  /** As in System.newPrintStream. */
  private static final int OUTPUT_BUFFER_BYTES = 128;
  private static final int INPUT_BUFFER_BYTES = 8192;

  private final Capture capture = new Capture();
  private final PrintStream errors = new PrintStream(OutputStream.nullOutputStream());
  private final int maxBytes;
  /** Kept from run to run, because making one takes longer than most screened runs. Null once closed. */
  private PrintStream inMemory;
  private Buffer buffer;
  private boolean isAnswer;
  private boolean isReal;
  private volatile long realLength;

  /** Past `maxBytes`, a run whose output is its answer fails. Of any other, the rest is just dropped. */
  Streams(int maxBytes) {
    this.maxBytes = maxBytes;
  }

  void begin(byte[] stdin, boolean isAnswer, boolean isReal) {
    this.isAnswer = isAnswer;
    this.isReal = isReal;
    if (isReal) beginReal(stdin);
    else beginInMemory(stdin);
    if (System.err != errors) System.setErr(errors);
  }

  private void beginReal(byte[] stdin) {
    try {
      Descriptors.reset(stdin);
    } catch (IOException | ReflectiveOperationException fault) {
      throw new IllegalStateException(fault);
    }
    realLength = 0;
    System.setIn(new BufferedInputStream(new FileInputStream(FileDescriptor.in), INPUT_BUFFER_BYTES));
    System.setOut(printing(new Buffer(new FileOutputStream(FileDescriptor.out))));
  }

  private void beginInMemory(byte[] stdin) {
    if (inMemory == null) {
      buffer = new Buffer(capture);
      inMemory = printing(buffer);
    }
    buffer.discard();
    capture.reset();
    int inputBufferBytes = Math.min(INPUT_BUFFER_BYTES, stdin.length + 1);
    System.setIn(new BufferedInputStream(new ByteArrayInputStream(stdin), inputBufferBytes));
    if (System.out != inMemory) System.setOut(inMemory);
  }

  private static PrintStream printing(Buffer buffer) {
    return new PrintStream(buffer, true, StandardCharsets.UTF_8);
  }

  /** Called as the run ends. What the program writes while it unwinds does not count. */
  void seal() {
    if (isReal) realLength = Descriptors.outputLength();
  }

  /** Nothing stops a program at the limit when it writes to the real output, so that is judged afterwards. */
  boolean overflowed() {
    return isReal && isAnswer && realLength > maxBytes;
  }

  /** The bytes printed so far. */
  long length() {
    return isReal ? Descriptors.outputLength() : capture.size();
  }

  /** From this byte on. */
  String printed(int from) {
    try {
      byte[] bytes = isReal ? Descriptors.output((int) Math.min(realLength, maxBytes)) : capture.toByteArray();
      return from < bytes.length ? new String(bytes, from, bytes.length - from, StandardCharsets.UTF_8) : "";
    } catch (IOException madeUnreadable) {
      return "";
    }
  }

  private static final class Buffer extends BufferedOutputStream {
    Buffer(OutputStream sink) {
      super(sink, OUTPUT_BUFFER_BYTES);
    }

    void discard() {
      count = 0;
    }
  }

  private final class Capture extends ByteArrayOutputStream {
    @Override
    public synchronized void write(byte[] bytes, int from, int length) {
      if (Guard.hasEnded()) return;
      int room = maxBytes - count;
      super.write(bytes, from, Math.min(length, room));
      if (length > room && isAnswer) Guard.end(Ending.OUTPUT, null);
    }

    @Override
    public void close() {
      inMemory = null;
    }
  }
}

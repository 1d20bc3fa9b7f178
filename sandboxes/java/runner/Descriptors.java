package rung;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The process's real standard input and output, for programs that go round System.in and System.out. ../jvm.ts makes
 * both of them files.
 */
final class Descriptors {
  private static final Path INPUT = Path.of("/proc/self/fd/0");
  private static final Path OUTPUT = Path.of("/proc/self/fd/1");
  private static final int LAST_STANDARD = 2;

  private Descriptors() {}

  /** A program may close FileDescriptor.in or .out, so they are pointed at copies, made anew for each run. */
  static void reset(byte[] stdin) throws IOException, ReflectiveOperationException {
    Files.write(INPUT, stdin);
    Files.write(OUTPUT, new byte[0]);
    replace(FileDescriptor.in, new FileInputStream(INPUT.toFile()).getFD());
    replace(FileDescriptor.out, new FileOutputStream(OUTPUT.toFile(), true).getFD());
  }

  static long outputLength() {
    return OUTPUT.toFile().length();
  }

  static byte[] output(int length) throws IOException {
    try (InputStream written = new FileInputStream(OUTPUT.toFile())) {
      return written.readNBytes(length);
    }
  }

  private static void replace(FileDescriptor standard, FileDescriptor opened) throws ReflectiveOperationException {
    // Closing a descriptor closes the streams on it, which may be an earlier program's own subclasses.
    field("parent").set(standard, null);
    field("otherParents").set(standard, null);
    if (field("fd").getInt(standard) > LAST_STANDARD) method("close").invoke(standard);
    // Otherwise the collector would close it, along with the stream that opened it.
    method("unregisterCleanup").invoke(opened);
    field("fd").set(standard, field("fd").get(opened));
    field("closed").set(standard, false);
  }

  private static Field field(String name) throws NoSuchFieldException {
    Field field = FileDescriptor.class.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  private static Method method(String name) throws NoSuchMethodException {
    Method method = FileDescriptor.class.getDeclaredMethod(name);
    method.setAccessible(true);
    return method;
  }
}

package rung;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;

/** The working directory: the files that come with the program, and those of one run. */
public final class Workspace {
  private static final File ROOT = new File("/tmp");
  /** The most that a character takes in UTF-8. */
  private static final int BYTES_PER_CHAR = 3;

  private static Map<String, String> given = Map.of();
  /** When each given file was written. One with another time has been changed. */
  private static final Map<File, FileTime> written = new HashMap<>();
  private static boolean mayHaveChanged;

  private Workspace() {}

  static void place(Map<String, String> files) {
    given = files;
    written.clear();
    touch();
  }

  static void touch() {
    mayHaveChanged = true;
  }

  /** Takes away whatever an earlier run had or left, and adds this run's files. */
  static void begin(Map<String, String> files, boolean runUsesFiles) {
    try {
      if (mayHaveChanged) restore();
      for (var file : files.entrySet()) written.remove(write(file.getKey(), file.getValue()));
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
    mayHaveChanged = runUsesFiles || !files.isEmpty();
  }

  private static void restore() throws IOException {
    sweep(ROOT);
    for (var entry : given.entrySet()) {
      if (new File(ROOT, entry.getKey()).exists()) continue;
      File file = write(entry.getKey(), entry.getValue());
      file.setReadOnly();
      written.put(file, Files.getLastModifiedTime(file.toPath()));
    }
  }

  private static void sweep(File folder) throws IOException {
    folder.setReadable(true);
    folder.setWritable(true);
    folder.setExecutable(true);
    for (File file : folder.listFiles()) {
      if (Files.isDirectory(file.toPath(), LinkOption.NOFOLLOW_LINKS)) sweep(file);
      // A folder that still holds a given file stays.
      if (!Files.getLastModifiedTime(file.toPath(), LinkOption.NOFOLLOW_LINKS).equals(written.get(file))) file.delete();
    }
  }

  private static File write(String name, String text) throws IOException {
    File file = new File(ROOT, name);
    file.getParentFile().mkdirs();
    file.delete();
    Files.write(file.toPath(), text.getBytes(StandardCharsets.UTF_8));
    return file;
  }

  /** Null if there is no such file. Of a longer one than `maxChars`, enough is read to tell so. */
  static String read(String name, int maxChars) {
    Path path = new File(ROOT, name).toPath();
    if (!Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) return null;
    try (InputStream file = Files.newInputStream(path)) {
      return new String(file.readNBytes(BYTES_PER_CHAR * (Math.max(0, maxChars) + 1)), StandardCharsets.UTF_8);
    } catch (IOException unreadable) {
      return null;
    }
  }

  /** An instrumented program's files pass through these, since /proc/self/mem would show it the whole JVM. */
  public static String checkString(String name) {
    boolean isOutside = name != null && (name.startsWith("/") || name.contains(".."));
    if (isOutside && new File(name).getName().equals("mem")) throw new SecurityException(name + " cannot be opened");
    return name;
  }

  public static File checkFile(File file) {
    if (file != null) checkString(file.getPath());
    return file;
  }

  public static Path checkPath(Path path) {
    if (path != null) checkString(path.toString());
    return path;
  }
}

package rung;

import com.sun.tools.javac.api.JavacTool;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/** Gives javac its sources from memory, and takes its classes there. */
final class MemoryFiles extends ForwardingJavaFileManager<StandardJavaFileManager> {
  private static final Pattern NAME = Pattern.compile("/?Source(-?\\d{1,9})\\.java");

  static final class Source extends SimpleJavaFileObject {
    final int index;
    private final String text;

    Source(int index, String text) {
      super(URI.create("memory:///Source" + index + ".java"), Kind.SOURCE);
      this.index = index;
      this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }

    /** A paste has no file name, so a public class may have any name. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      return kind == Kind.SOURCE && !simpleName.endsWith("-info");
    }
  }

  private Map<Integer, Map<String, byte[]>> classes;

  MemoryFiles() {
    super(JavacTool.create().getStandardFileManager(null, null, null));
    try {
      fileManager.setLocation(StandardLocation.CLASS_PATH, Libraries.classPath());
      // Otherwise javac would look through every jar for sources too.
      fileManager.setLocation(StandardLocation.SOURCE_PATH, List.of());
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
  }

  /** Of the source with this name, as javac or a stack trace gives it. Any other file counts as a client. */
  static int indexOf(String fileName) {
    Matcher name = NAME.matcher(String.valueOf(fileName));
    return name.matches() ? Integer.parseInt(name.group(1)) : Integer.MAX_VALUE;
  }

  /** Rather than read from a class file. Later JDKs give such a class its source as its class file too. */
  static boolean isFromSource(ClassSymbol type) {
    return type.sourcefile != null && (type.classfile == null || type.classfile == type.sourcefile);
  }

  /** javac asks this of each source once it has a source path. */
  @Override
  public boolean contains(Location location, FileObject file) throws IOException {
    return file instanceof Source || super.contains(location, file);
  }

  void writeInto(Map<Integer, Map<String, byte[]>> classes) {
    this.classes = classes;
  }

  @Override
  public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject of) {
    return new SimpleJavaFileObject(URI.create("memory:///output.class"), kind) {
      @Override
      public OutputStream openOutputStream() {
        return new ByteArrayOutputStream() {
          @Override
          public void close() {
            classes.computeIfAbsent(indexOf(of.getName()), source -> new TreeMap<>()).put(name, toByteArray());
          }
        };
      }
    };
  }
}

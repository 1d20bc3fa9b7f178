package rung;

import com.sun.tools.javac.api.JavacTool;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.Map;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;

/** Gives javac its sources from memory, and takes its classes there. */
final class MemoryFiles extends ForwardingJavaFileManager<JavaFileManager> {
  /** The name by which a stack trace shows the program's frames. */
  static final String PROGRAM_FILE = "Source0.java";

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

  private Map<String, byte[]> classes;

  MemoryFiles() {
    super(JavacTool.create().getStandardFileManager(null, null, null));
  }

  void writeInto(Map<String, byte[]> classes) {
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
            classes.put(name, toByteArray());
          }
        };
      }
    };
  }
}

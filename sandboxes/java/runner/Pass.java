package rung;

import com.sun.tools.javac.api.JavacTaskImpl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaFileObject;

/** One use of javac. The program's index is 0, the sources beside it count down from -2, and its clients up from 1. */
abstract class Pass implements DiagnosticListener<JavaFileObject> {
  /** The index of an error that is in no source. */
  static final int NOWHERE = -1;

  record Error(int source, int offset, String message) {
    static Error of(Diagnostic<? extends JavaFileObject> diagnostic) {
      int source = diagnostic.getSource() instanceof MemoryFiles.Source own ? own.index : NOWHERE;
      return new Error(source, (int) diagnostic.getPosition(), diagnostic.getMessage(Locale.ROOT));
    }

    static void write(List<Error> errors, Reply reply) {
      reply.number(errors.size());
      for (Error error : errors) reply.number(error.source).number(error.offset).text(error.message);
    }
  }

  final List<MemoryFiles.Source> sources = new ArrayList<>();
  /** By the index of their source, and then by name. */
  final Map<Integer, Map<String, byte[]>> classes = new HashMap<>();
  final List<Error> errors = new ArrayList<>();

  Pass(String program, List<String> beside) {
    sources.add(new MemoryFiles.Source(0, program));
    for (int i = 0; i < beside.size(); i++) sources.add(new MemoryFiles.Source(NOWHERE - 1 - i, beside.get(i)));
  }

  abstract void run(JavacTaskImpl task);

  static List<JCCompilationUnit> parse(JavacTaskImpl task) {
    List<JCCompilationUnit> units = new ArrayList<>();
    for (var unit : task.parse()) units.add((JCCompilationUnit) unit);
    return units;
  }

  static int indexOf(JCCompilationUnit unit) {
    return MemoryFiles.indexOf(unit.getSourceFile().getName());
  }

  /** javac itself gave up: on flags that it does not know, or on a program that exhausts it. */
  void abandon(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) cause = cause.getCause();
    String reason = cause instanceof VirtualMachineError
        ? "the program is too large or too deeply nested to compile"
        : "the compiler stopped: " + cause;
    errors.add(new Error(NOWHERE, -1, reason));
  }
}

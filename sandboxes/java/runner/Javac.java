package rung;

import com.sun.tools.javac.api.JavacTaskImpl;
import com.sun.tools.javac.api.JavacTaskPool;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symtab;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** The system's javac, kept warm. As in JShell, a pool keeps what it has read of the JDK from one task to the next. */
final class Javac {
  private static final List<String> OPTIONS = List.of(
      "-proc:none", "-implicit:none", "-Xlint:none", "-nowarn", "-g:source,lines", "-Xmaxerrs", "1000000",
      // Errors in variants must not make javac discard the trees.
      "-XDshould-stop.ifError=FLOW",
      // Linking each `+` at run time would cost milliseconds in every fresh class loader.
      "-XDstringConcat=inline");
  /** A pooled compiler never forgets a name, so it is replaced after this many characters of source. */
  private static final int CHARS_PER_POOL = 4_000_000;

  /** Further sources, which are part of every program. */
  List<String> beside = List.of();
  private final MemoryFiles files = new MemoryFiles();
  private JavacTaskPool pool = new JavacTaskPool(1);
  private int chars;
  /** Once a program has declared a library's class, the pool would not find the real one for the next program. */
  private boolean isSpoilt;
  /** The pool forgets a program's classes, but not that its package exists. */
  private boolean knowsPackages;

  Compilation compile(Job job) {
    Compilation first = attempt(job);
    return first.withoutMalformed == null ? first : attempt(first.withoutMalformed).alsoRejecting(first.rejected);
  }

  /** Before another student's program. */
  void forget() {
    beside = List.of();
    isSpoilt |= knowsPackages;
  }

  private Compilation attempt(Job job) {
    Compilation compilation = new Compilation(job, beside);
    run(compilation, job.flags());
    return compilation;
  }

  void run(Pass pass, List<String> flags) {
    if (chars > CHARS_PER_POOL || isSpoilt) {
      pool = new JavacTaskPool(1);
      chars = 0;
      isSpoilt = knowsPackages = false;
    }
    for (var source : pass.sources) {
      String text = source.getCharContent(true).toString();
      chars += text.length();
      // Any letter of the keyword may be written as an escape.
      knowsPackages |= text.contains("package") || text.contains("\\u");
    }
    List<String> options = new ArrayList<>(OPTIONS);
    options.addAll(flags);
    files.writeInto(pass.classes);
    try {
      pool.getTask(Writer.nullWriter(), files, pass, options, null, pass.sources, task -> {
        pass.run((JavacTaskImpl) task);
        Symtab symbols = Symtab.instance(((JavacTaskImpl) task).getContext());
        isSpoilt = displacesLibrary(pass, symbols);
        forgetSources(symbols);
        return null;
      });
    } catch (RuntimeException | AssertionError | VirtualMachineError failure) {
      pass.abandon(failure);
    }
  }

  /** The pool forgets only top-level classes. A nested record that it remembers breaks the next of that name. */
  private static void forgetSources(Symtab symbols) {
    List<ClassSymbol> own = new ArrayList<>();
    for (ClassSymbol type : symbols.getAllClasses()) if (MemoryFiles.isFromSource(type)) own.add(type);
    for (ClassSymbol type : own) symbols.removeClass(type.packge().modle, type.flatname);
  }

  /** Such a class has the library's class file, and one of the pass's sources. */
  private static boolean displacesLibrary(Pass pass, Symtab symbols) {
    List<String> names = pass.sources.stream().map(source -> source.getName()).toList();
    for (ClassSymbol type : symbols.getAllClasses()) {
      if (type.sourcefile != null && !MemoryFiles.isFromSource(type) && names.contains(type.sourcefile.getName())) {
        return true;
      }
    }
    return false;
  }
}

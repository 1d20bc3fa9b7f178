package rung;

import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.tree.JCTree.*;
import com.sun.tools.javac.tree.TreeScanner;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Whether a program keeps to the parts of the JDK through which it can neither see nor change the JVM that it shares
 * with the runner. One that does not still runs, but each of its tests gets a JVM to itself. This is decided before
 * any of its code has run, so it has no say.
 */
final class Confinement extends TreeScanner {
  private static final Pattern PLAIN_CLASSES = Pattern.compile(
      "java\\.(lang|io|math|text|time(\\.\\w+)?|nio\\.charset|util(\\.(function|stream|regex|concurrent\\.atomic))?)"
          + "\\.(?!ClassLoader|Module|Process|StackWalker|ThreadGroup|SecurityManager|Timer|ServiceLoader"
          + "|ResourceBundle|File|RandomAccessFile|Object(In|Out)put)[A-Z][\\w$]*|java\\.awt\\.Point|rung\\.Probes");
  private static final Map<String, Set<String>> PLAIN_MEMBERS = Map.of(
      "java.lang.Class", Set.of("getName", "getSimpleName"),
      "java.lang.Runtime", Set.of("getRuntime", "exit", "halt", "addShutdownHook", "removeShutdownHook"),
      "java.io.FileDescriptor", Set.of("in", "out"),
      "java.lang.Thread", Set.of("<init>", "start", "run", "join", "sleep", "isAlive", "setDaemon"),
      "java.lang.System", Set.of("in", "out", "err", "exit", "arraycopy", "nanoTime", "currentTimeMillis",
          "lineSeparator", "identityHashCode"));
  /** Their constructors open a file if its name comes first. */
  private static final Pattern PRINTERS = Pattern.compile("java\\.(io\\.Print(Stream|Writer)|util\\.Formatter)");
  /** Plain only when made from FileDescriptor.in or .out, and used as any other stream. */
  private static final Pattern FILE_STREAMS = Pattern.compile("java\\.io\\.File(InputStream|OutputStream|Reader|Writer)");
  private static final Pattern STREAM_MEMBERS = Pattern.compile("read.*|write|skip|available|close");
  /** These change a default of the whole JVM, or run code on its own threads. */
  private static final Pattern GLOBAL_MEMBERS = Pattern.compile("setDefault|parallel.*|finalize");

  private boolean holds = true;

  void read(JCCompilationUnit program) {
    scan(program.getTypeDecls());
  }

  boolean holds() {
    return holds;
  }

  private void use(Symbol member) {
    if (member == null || member instanceof Symbol.TypeSymbol) return;
    if (!(member.owner instanceof Symbol.ClassSymbol owner)) return;
    // Arrays and class literals have no file, and the program's own classes have a source.
    if (owner.classfile == null || owner.sourcefile instanceof MemoryFiles.Source) return;
    String name = member.name.toString();
    String type = owner.flatname.toString();
    Set<String> allowed = PLAIN_MEMBERS.get(type);
    if (allowed != null) holds &= allowed.contains(name);
    else if (PRINTERS.matcher(type).matches()) holds &= !isMadeFrom(member, "java.lang.String");
    else if (FILE_STREAMS.matcher(type).matches()) {
      holds &= isMadeFrom(member, "java.io.FileDescriptor") || STREAM_MEMBERS.matcher(name).matches();
    }
    else holds &= PLAIN_CLASSES.matcher(type).matches() && !GLOBAL_MEMBERS.matcher(name).matches();
  }

  private static boolean isMadeFrom(Symbol member, String type) {
    if (!member.isConstructor() || member.type.getParameterTypes().isEmpty()) return false;
    return member.type.getParameterTypes().head.tsym.flatName().contentEquals(type);
  }

  @Override
  public void visitIdent(JCIdent tree) {
    use(tree.sym);
  }

  @Override
  public void visitSelect(JCFieldAccess tree) {
    use(tree.sym);
    super.visitSelect(tree);
  }

  @Override
  public void visitReference(JCMemberReference tree) {
    use(tree.sym);
    super.visitReference(tree);
  }

  @Override
  public void visitNewClass(JCNewClass tree) {
    use(tree.constructor);
    super.visitNewClass(tree);
  }

  @Override
  public void visitMethodDef(JCMethodDecl tree) {
    holds &= !tree.name.contentEquals("finalize");
    super.visitMethodDef(tree);
  }
}

package rung;

import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.tree.JCTree.*;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Whether a program keeps to the parts of the JDK through which it can neither see nor change the JVM that it shares
 * with the runner. One that does not still runs, but each of its tests gets a JVM to itself. This is decided before
 * any of its code has run, so it has no say.
 */
final class Confinement extends Uses {
  private static final Pattern PLAIN_CLASSES = Pattern.compile(
      "java\\.(lang|io|math|text|time(\\.\\w+)?|nio\\.charset|util(\\.(function|stream|regex|random))?"
          + "|util\\.concurrent\\.(atomic|locks))\\.(?!ClassLoader|Module|Process|StackWalker|ThreadGroup|SecurityManager"
          + "|Timer|ServiceLoader|ResourceBundle|Object(In|Out)put)[A-Z][\\w$]*"
          + "|java\\.util\\.concurrent\\.(Concurrent\\w+Map|CopyOnWrite\\w+|ThreadLocalRandom|TimeUnit)"
          + "|java\\.nio\\.file\\.(Paths?|StandardOpenOption|\\w+Exception)|java\\.security\\.SecureRandom"
          + "|java\\.lang\\.reflect\\.Array|java\\.awt\\.Point|rung\\.Probes");
  private static final Map<String, Set<String>> PLAIN_MEMBERS = Map.of(
      "java.lang.Class", Set.of("getName", "getSimpleName", "isArray", "isInstance", "cast", "getComponentType"),
      "java.lang.Runtime", Set.of("getRuntime", "exit", "halt", "addShutdownHook", "removeShutdownHook"),
      "java.io.FileDescriptor", Set.of("in", "out"),
      "java.lang.Thread", Set.of("<init>", "start", "run", "join", "sleep", "isAlive", "setDaemon"),
      "java.lang.System", Set.of("in", "out", "err", "exit", "arraycopy", "nanoTime", "currentTimeMillis",
          "lineSeparator", "identityHashCode"));
  /** These open the file that their first argument names. Instrumenter has Workspace check it. */
  private static final Pattern OPENERS = Pattern.compile(
      "java\\.(io\\.(File(InputStream|OutputStream|Reader|Writer)|RandomAccessFile|Print(Stream|Writer))|util\\.Formatter)"
          + "\\.<init> java\\.(lang\\.String|io\\.File)|java\\.util\\.Scanner\\.<init> java\\.(io\\.File|nio\\.file\\.Path)"
          + "|java\\.nio\\.file\\.Files\\.(read\\w+|write\\w*|lines|new(Buffered\\w+|(In|Out)putStream)|exists|notExists"
          + "|is\\w+|size|delete\\w*|create(File|Director\\w+)) java\\.nio\\.file\\.Path");
  /** These change a default of the whole JVM, or run code on its own threads. */
  private static final Pattern GLOBAL_MEMBERS = Pattern.compile(
      "setDefault|getProvider|parallel.*|mapConcurrent|finalize|deleteOnExit");
  /**
   * Numbers, text, collections and the standard streams: what beginners use, and what keeps nothing of a caller's. It
   * is a list of what is allowed, because the JDK has many corners in which a program could leave something behind.
   */
  private static final Pattern INERT_CLASSES = Pattern.compile(
      "java\\.lang\\.(Object|(Abstract)?String(Builder|Buffer)?|CharSequence|(Strict)?Math|Number|Integer|Long|Short|Byte"
          + "|Double|Float|Character|Boolean|Comparable|Iterable|Enum|Record|Class|System|AutoCloseable|Throwable|\\w*Error)"
          + "|java\\.util\\.((Abstract|AbstractSequential|Array|Linked|LinkedHash|Hash|Tree|Enum|Sorted|Navigable|Sequenced"
          + "|Priority)?(Collection|List|Set|Map|Queue|Deque)(\\$\\w*Entry)?|Stack|Vector|BitSet|(List)?Iterator|Comparator"
          + "|Arrays|Collections|Objects|Optional\\w*|Random|Scanner|String(Joiner|Tokenizer)|\\w+SummaryStatistics"
          + "|(function|regex)\\.\\w+|stream\\.((Base|Int|Long|Double)?Stream|Collectors))"
          + "|java\\.io\\.(Print(Stream|Writer)|(Buffered|String)?(Reader|Writer)|InputStream(Reader)?|OutputStreamWriter)"
          + "|java\\.math\\.\\w+|java\\.(lang|util|io)\\.\\w*Exception|rung\\.Probes");

  /** By the index of a source, why Tampering refuses it. */
  final Map<Integer, String> refusals = new HashMap<>();
  boolean usesFiles;
  private final boolean isSchema;
  private boolean holds = true;
  private boolean usesLibraries;
  private boolean lasts;
  private int source;

  Confinement(boolean isSchema) {
    this.isSchema = isSchema;
  }

  void read(JCCompilationUnit unit) {
    source = Pass.indexOf(unit);
    scan(unit.getTypeDecls());
  }

  boolean holds() {
    return holds && !usesLibraries;
  }

  /** If so its own tests may share a JVM, though nothing else may use that one after them. */
  boolean holdsButForLibraries() {
    return holds;
  }

  /** If so it has no files, threads or descriptors either, and may follow another student's program in a JVM. */
  boolean isInert() {
    return holds() && !usesFiles && !lasts;
  }

  static boolean opensFile(Symbol member) {
    if (!(member instanceof Symbol.MethodSymbol) || member.type.getParameterTypes().isEmpty()) return false;
    var first = member.type.getParameterTypes().head.tsym;
    return first != null && OPENERS.matcher(member.owner.flatName() + "." + member.name + " " + first.flatName()).matches();
  }

  @Override
  void use(Symbol member) {
    if (member == null || member instanceof Symbol.TypeSymbol) return;
    if (!(member.owner instanceof Symbol.ClassSymbol owner)) return;
    // Arrays and class literals have no file, and the program's own classes have a source.
    if (owner.classfile == null || MemoryFiles.isFromSource(owner)) return;
    String name = member.name.toString();
    String type = owner.flatname.toString();
    if (isSchema && type.equals(RungSchema.class.getName())) return;
    boolean opensFile = opensFile(member);
    usesFiles |= opensFile || type.equals("java.io.File");
    // Interning tells which strings the JVM has seen.
    lasts |= !INERT_CLASSES.matcher(type).matches() || name.equals("intern");
    Set<String> allowed = PLAIN_MEMBERS.get(type);
    boolean isPlain = allowed != null
        ? allowed.contains(name)
        : opensFile || PLAIN_CLASSES.matcher(type).matches() && !GLOBAL_MEMBERS.matcher(name).matches();
    if (isPlain) return;
    if (Libraries.hold(owner.classfile)) usesLibraries = true;
    else holds = false;
    refusals.computeIfAbsent(source, index -> Tampering.refusal(owner, member));
  }

  @Override
  public void visitReference(JCMemberReference tree) {
    // It has no argument to check.
    holds &= !opensFile(tree.sym);
    super.visitReference(tree);
  }

  @Override
  public void visitClassDef(JCClassDecl tree) {
    // It could give one path to the check and another to the system.
    holds &= tree.sym == null || !tree.sym.getSuperclass().toString().equals("java.io.File");
    super.visitClassDef(tree);
  }

  @Override
  public void visitMethodDef(JCMethodDecl tree) {
    holds &= !tree.name.contentEquals("finalize");
    super.visitMethodDef(tree);
  }
}

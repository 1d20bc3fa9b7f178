package rung;

import com.sun.source.util.Trees;
import com.sun.tools.javac.api.JavacTaskImpl;
import com.sun.tools.javac.comp.AttrContext;
import com.sun.tools.javac.comp.Env;
import com.sun.tools.javac.main.JavaCompiler;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.util.Log;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaFileObject;

/**
 * One pass of javac, a phase at a time. The trees are instrumented only after javac has checked them, so its errors
 * are those of the text as written. Ill-typed variants are cut from the trees between phases, and cost no second pass.
 */
final class Compilation implements DiagnosticListener<JavaFileObject> {
  /** More errors than this are mostly echoes of the first. */
  private static final int MAX_ERRORS = 20;

  private record Error(int source, int offset, String message) {}

  final List<JavaFileObject> sources = new ArrayList<>();
  final Map<String, byte[]> classes = new HashMap<>();
  final Set<Integer> rejected = new TreeSet<>();
  boolean succeeded;
  /** The job to try instead, when variants kept this one from being parsed. */
  Job withoutMalformed;

  private final Job job;
  private final Variants variants;
  private final List<Error> errors = new ArrayList<>();
  /** Variants that always jump away, so that a statement after one would be unreachable. */
  private final Set<Integer> abrupt = new TreeSet<>();
  private final Outline outline = new Outline();
  private final Confinement confinement = new Confinement();
  private final Statics statics = new Statics();
  private final int besideCount;
  private boolean checkingFlow;

  Compilation(Job job, List<String> beside) {
    this.job = job;
    variants = new Variants(job.variants());
    for (String text : job.sources()) sources.add(new MemoryFiles.Source(sources.size(), text));
    besideCount = beside.size();
    // Negative indices keep their errors from being taken for a call's.
    for (int i = 1; i <= besideCount; i++) sources.add(i, new MemoryFiles.Source(-i, beside.get(i - 1)));
  }

  @Override
  public void report(Diagnostic<? extends JavaFileObject> diagnostic) {
    if (diagnostic.getKind() != Diagnostic.Kind.ERROR) return;
    int source = diagnostic.getSource() instanceof MemoryFiles.Source own ? own.index : -1;
    int offset = (int) diagnostic.getPosition();
    int variant = source == 0 ? variants.at(offset) : -1;
    if (checkingFlow && job.mode() == Job.Mode.SCHEMA) noteFlowError(diagnostic.getCode(), variant, offset);
    else if (variant >= 0) rejected.add(variant);
    else if (errors.size() < MAX_ERRORS) errors.add(new Error(source, offset, diagnostic.getMessage(Locale.ROOT)));
  }

  /** Outside a variant, a schema's flow is no candidate's flow. Instrumenter makes up for the errors ignored here. */
  private void noteFlowError(String code, int variant, int offset) {
    boolean unreachable = code.equals("compiler.err.unreachable.stmt");
    if (variant >= 0 && (unreachable || code.equals("compiler.err.var.might.not.have.been.initialized"))) {
      rejected.add(variant);
    } else if (unreachable && variants.at(offset - 1) >= 0) {
      abrupt.add(variants.at(offset - 1));
    }
  }

  void run(JavacTaskImpl task) {
    List<JCCompilationUnit> units = new ArrayList<>();
    for (var unit : task.parse()) units.add((JCCompilationUnit) unit);
    JCCompilationUnit program = units.get(0);
    List<JCCompilationUnit> withoutCalls = units.subList(0, 1 + besideCount);
    Log log = Log.instance(task.getContext());
    if (log.nerrors > 0) {
      dropMalformed(task);
      return;
    }
    task.enter();
    JavaCompiler compiler = JavaCompiler.instance(task.getContext());
    Queue<Env<AttrContext>> trees = compiler.attribute(compiler.todo);
    if (!errors.isEmpty()) return;
    variants.cut(program, rejected);
    log.nerrors = 0;
    if (job.mode() == Job.Mode.METERED) outline.read(program, Trees.instance(task).getSourcePositions());
    withoutCalls.forEach(confinement::read);

    int illTyped = rejected.size();
    checkingFlow = true;
    trees = compiler.flow(trees);
    checkingFlow = false;
    if (job.mode() == Job.Mode.EXACT && !errors.isEmpty()) return;
    if (rejected.size() > illTyped) variants.cut(program, rejected);
    log.nerrors = 0;

    if (job.mode() != Job.Mode.EXACT) statics.read(withoutCalls);
    // Coverage is of the program's own text alone.
    Job.Mode besideMode = job.mode() == Job.Mode.EXACT ? Job.Mode.EXACT : Job.Mode.METERED;
    for (var unit : withoutCalls) {
      new Instrumenter(task.getContext(), unit, unit == program ? job.mode() : besideMode).instrument();
    }
    compiler.generate(compiler.desugar(trees));
    succeeded = log.nerrors == 0;
  }

  private void dropMalformed(JavacTaskImpl task) {
    if (job.variants().length == 0) return;
    rejected.clear();
    List<String> texts = new ArrayList<>(job.sources());
    texts.set(0, variants.blankMalformed(texts.get(0), task.getContext(), rejected));
    if (!rejected.isEmpty()) withoutMalformed = new Job(job.mode(), job.flags(), texts, job.variants());
  }

  Compilation alsoRejecting(Set<Integer> variants) {
    rejected.addAll(variants);
    return this;
  }

  /** javac itself gave up: on flags that it does not know, or on a program that exhausts it. */
  void abandon(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) cause = cause.getCause();
    String reason = cause instanceof VirtualMachineError
        ? "the program is too large or too deeply nested to compile"
        : "the compiler stopped: " + cause;
    errors.add(new Error(-1, -1, reason));
    succeeded = false;
  }

  String errors() {
    return errors.toString();
  }

  Program program() {
    return new Program(classes, statics, confinement.holds());
  }

  void writeTo(Reply reply) {
    reply.flag(succeeded).flag(confinement.holds()).number(errors.size());
    for (Error error : errors) reply.number(error.source()).number(error.offset()).text(error.message());
    reply.numbers(rejected).numbers(abrupt);
    outline.writeTo(reply);
  }
}

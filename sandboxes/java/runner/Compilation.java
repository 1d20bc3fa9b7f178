package rung;

import com.sun.source.util.Trees;
import com.sun.tools.javac.api.JavacTaskImpl;
import com.sun.tools.javac.comp.AttrContext;
import com.sun.tools.javac.comp.Env;
import com.sun.tools.javac.main.JavaCompiler;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.util.Log;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/**
 * Compiles a program, a phase at a time. The trees are instrumented only after javac has checked them, so its errors
 * are those of the text as written. Ill-typed variants are cut from the trees between phases, and cost no second pass.
 */
final class Compilation extends Pass {
  /** More errors than this are mostly echoes of the first. */
  private static final int MAX_ERRORS = 20;

  final Set<Integer> rejected = new TreeSet<>();
  boolean succeeded;
  /** The job to try instead, when variants kept this one from being parsed. */
  Job withoutMalformed;

  private final Job job;
  private final Variants variants;
  /** Variants that always jump away, so that a statement after one would be unreachable. */
  private final Set<Integer> abrupt = new TreeSet<>();
  private final Outline outline = new Outline();
  private final Confinement confinement;
  private final Statics statics = new Statics();
  private String declarations;
  private boolean checkingFlow;

  Compilation(Job job, List<String> beside) {
    super(job.source(), beside);
    this.job = job;
    variants = new Variants(job.variants());
    confinement = new Confinement(job.mode() == Job.Mode.SCHEMA);
  }

  @Override
  public void report(Diagnostic<? extends JavaFileObject> diagnostic) {
    if (diagnostic.getKind() != Diagnostic.Kind.ERROR) return;
    int offset = (int) diagnostic.getPosition();
    int variant = diagnostic.getSource() == sources.get(0) ? variants.at(offset) : -1;
    if (checkingFlow && job.mode() == Job.Mode.SCHEMA) noteFlowError(diagnostic.getCode(), variant, offset);
    else if (variant >= 0) rejected.add(variant);
    else if (errors.size() < MAX_ERRORS) errors.add(Error.of(diagnostic));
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

  @Override
  void run(JavacTaskImpl task) {
    List<JCCompilationUnit> units = parse(task);
    JCCompilationUnit program = units.get(0);
    Log log = Log.instance(task.getContext());
    if (log.nerrors > 0) {
      dropMalformed(task);
      return;
    }
    if (job.mode() == Job.Mode.SCHEMA) Variants.openFinalFields(program);
    task.enter();
    JavaCompiler compiler = JavaCompiler.instance(task.getContext());
    Queue<Env<AttrContext>> trees = compiler.attribute(compiler.todo);
    if (!errors.isEmpty()) return;
    variants.cut(program, rejected);
    log.nerrors = 0;
    if (job.mode() == Job.Mode.METERED) outline.read(program, Trees.instance(task).getSourcePositions());
    units.forEach(confinement::read);
    declarations = Declarations.of(units);

    int illTyped = rejected.size();
    checkingFlow = true;
    trees = compiler.flow(trees);
    checkingFlow = false;
    if (job.mode() == Job.Mode.EXACT && !errors.isEmpty()) return;
    if (rejected.size() > illTyped) variants.cut(program, rejected);
    log.nerrors = 0;

    if (job.mode() != Job.Mode.EXACT) statics.read(units);
    // Coverage is of the program's own text alone.
    Job.Mode besideMode = job.mode() == Job.Mode.EXACT ? Job.Mode.EXACT : Job.Mode.METERED;
    for (var unit : units) {
      new Instrumenter(task.getContext(), unit, unit == program ? job.mode() : besideMode).instrument();
    }
    compiler.generate(compiler.desugar(trees));
    succeeded = log.nerrors == 0;
  }

  private void dropMalformed(JavacTaskImpl task) {
    if (job.variants().length == 0) return;
    rejected.clear();
    String text = variants.blankMalformed(job.source(), task.getContext(), rejected);
    if (!rejected.isEmpty()) withoutMalformed = new Job(job.mode(), job.flags(), text, job.variants());
  }

  Compilation alsoRejecting(Set<Integer> variants) {
    rejected.addAll(variants);
    return this;
  }

  Program program() {
    return new Program(classes, declarations, statics, confinement);
  }

  void writeTo(Reply reply) {
    reply.flag(succeeded).flag(confinement.holds()).flag(confinement.holdsButForLibraries());
    Error.write(errors, reply.flag(confinement.isInert()));
    reply.numbers(rejected).numbers(abrupt);
    outline.writeTo(reply);
  }
}

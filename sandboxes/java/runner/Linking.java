package rung;

import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import com.sun.tools.javac.api.JavacTaskImpl;
import com.sun.tools.javac.code.TypeTag;
import com.sun.tools.javac.comp.AttrContext;
import com.sun.tools.javac.comp.Env;
import com.sun.tools.javac.main.JavaCompiler;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCMethodDecl;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.tree.TreeScanner;
import com.sun.tools.javac.util.Constants;
import com.sun.tools.javac.util.Log;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/** Compiles calls or test files against a program's declarations. A client with an error does not stop the others. */
final class Linking extends Pass {
  private record Body(int source, int start, int end) {
    boolean holds(Error error) {
      return error.source() == source && start <= error.offset() && error.offset() < end;
    }
  }

  private final List<String> clients;
  /** Of the clients' methods, in order. */
  private final List<Body> bodies = new ArrayList<>();

  Linking(String program, List<String> beside, List<String> clients) {
    super(program, beside);
    this.clients = clients;
    for (int i = 0; i < clients.size(); i++) sources.add(new MemoryFiles.Source(i + 1, clients.get(i)));
  }

  @Override
  public void report(Diagnostic<? extends JavaFileObject> diagnostic) {
    if (diagnostic.getKind() == Diagnostic.Kind.ERROR) errors.add(Error.of(diagnostic));
  }

  private boolean isSoundClient(JCCompilationUnit unit) {
    int index = indexOf(unit);
    return index > 0 && errors.stream().noneMatch(error -> error.source() == index);
  }

  @Override
  void run(JavacTaskImpl task) {
    List<JCCompilationUnit> units = parse(task);
    if (!errors.isEmpty()) return;
    for (var unit : units) readBodies(unit, task);
    task.enter();
    JavaCompiler compiler = JavaCompiler.instance(task.getContext());
    Queue<Env<AttrContext>> trees = new ArrayDeque<>();
    while (!compiler.todo.isEmpty()) trees.add(compiler.todo.poll());
    trees.removeIf(tree -> indexOf(tree.toplevel) <= 0);
    trees = compiler.flow(sound(compiler.attribute(trees), task));
    for (var unit : units) if (isSoundClient(unit)) new Instrumenter(task.getContext(), unit, Job.Mode.EXACT).instrument();
    compiler.generate(compiler.desugar(sound(trees, task)));
  }

  private Queue<Env<AttrContext>> sound(Queue<Env<AttrContext>> trees, JavacTaskImpl task) {
    Queue<Env<AttrContext>> kept = new ArrayDeque<>(trees);
    kept.removeIf(tree -> !isSoundClient(tree.toplevel));
    Log.instance(task.getContext()).nerrors = 0;
    return kept;
  }

  /** Notes where a client's are. The program's are emptied, since javac checks any class that a client extends. */
  private void readBodies(JCCompilationUnit unit, JavacTaskImpl task) {
    SourcePositions positions = Trees.instance(task).getSourcePositions();
    TreeMaker make = TreeMaker.instance(task.getContext());
    int index = indexOf(unit);
    unit.accept(new TreeScanner() {
      @Override
      public void visitMethodDef(JCMethodDecl method) {
        if (method.body == null || method.restype == null) return;
        if (index > 0) bodies.add(new Body(index, method.body.pos, (int) positions.getEndPosition(unit, method.body)));
        else method.body.stats = com.sun.tools.javac.util.List.of(make.at(method.pos).Throw(make.Literal(TypeTag.BOT, null)));
      }
    });
  }

  /** The clients, with each method that has an error made to fail with it. Null if there is one outside them. */
  List<String> withoutMisfits() {
    if (!errors.stream().allMatch(error -> bodies.stream().anyMatch(body -> body.holds(error)))) return null;
    List<String> texts = new ArrayList<>(clients);
    for (int i = bodies.size() - 1; i >= 0; i--) {
      Body body = bodies.get(i);
      Error first = errors.stream().filter(body::holds).findFirst().orElse(null);
      if (first == null) continue;
      String text = texts.get(body.source() - 1);
      String failing = "{ throw rung.Guard.misfit(" + Constants.format(first.message()) + "); }";
      texts.set(body.source() - 1, text.substring(0, body.start()) + failing + text.substring(body.end()));
    }
    return texts;
  }
}

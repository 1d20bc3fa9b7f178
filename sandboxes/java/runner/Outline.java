package rung;

import com.sun.source.util.SourcePositions;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.*;
import com.sun.tools.javac.tree.TreeScanner;
import com.sun.tools.javac.util.Constants;
import java.util.ArrayList;
import java.util.List;

/** What schema.ts must know to move a piece of a method into a method of its own. protocol.ts explains the kinds. */
final class Outline extends TreeScanner {
  private record Region(String kind, int start, int end, String name, String type, String value) {}

  private final List<Region> regions = new ArrayList<>();
  private JCCompilationUnit program;
  private SourcePositions positions;
  /** The body of the method or constructor that is being read, or the declaration of the field. */
  private JCTree body;
  private int scopeEnd;
  private int lastStatement;

  void read(JCCompilationUnit program, SourcePositions positions) {
    this.program = program;
    this.positions = positions;
    scan(program.getTypeDecls());
  }

  void writeTo(Reply reply) {
    reply.number(regions.size());
    for (Region region : regions) {
      reply.text(region.kind()).number(region.start()).number(region.end());
      reply.text(region.name()).text(region.type()).text(region.value());
    }
  }

  private int start(JCTree tree) {
    return (int) positions.getStartPosition(program, tree);
  }

  private int end(JCTree tree) {
    return (int) positions.getEndPosition(program, tree);
  }

  private void mark(String kind, int start, int end) {
    regions.add(new Region(kind, start, end, "", "", ""));
  }

  private void opaque(JCTree tree) {
    mark("opaque", start(tree), end(tree));
  }

  @Override
  public void scan(JCTree tree) {
    // What javac has added, such as `super()`, has no end.
    if (tree instanceof JCStatement && end(tree) < 0) return;
    // The variables of `int a, b` share a start, and are one statement.
    if (body != null && tree instanceof JCStatement statement && start(tree) != lastStatement) {
      lastStatement = start(tree);
      regions.add(new Region("statement", start(tree), end(tree), "", flowOf(statement), ""));
    }
    super.scan(tree);
  }

  private static String flowOf(JCStatement statement) {
    return switch (statement.getKind()) {
      case BLOCK, CASE -> "block";
      case RETURN, THROW, BREAK, CONTINUE -> "jumps";
      case EXPRESSION_STATEMENT, VARIABLE, EMPTY_STATEMENT, ENHANCED_FOR_LOOP -> "completes";
      case IF -> ((JCIf) statement).elsepart == null ? "completes" : "choice";
      case WHILE_LOOP -> flowOfLoop(((JCWhileLoop) statement).cond);
      case FOR_LOOP -> flowOfLoop(((JCForLoop) statement).cond);
      default -> "unknown";
    };
  }

  private static String flowOfLoop(JCExpression test) {
    return test == null || test.type.isTrue() ? "unknown" : "loop";
  }

  private static String written(Type type) {
    return type.baseType().toString().replace("...", "[]");
  }

  private void scoped(JCTree scope, Runnable inside) {
    int outer = scopeEnd;
    scopeEnd = end(scope);
    inside.run();
    scopeEnd = outer;
  }

  private void declare(JCVariableDecl variable, int from) {
    String type = written(variable.sym.type);
    if (type.contains("<anonymous") || type.contains("&")) opaque(body);
    Object constant = variable.sym.getConstValue();
    String kind = constant != null ? "constant" : (variable.sym.flags() & Flags.FINAL) != 0 ? "final" : "variable";
    String value = constant == null ? "" : Constants.format(constant, variable.sym.type);
    regions.add(new Region(kind, from, scopeEnd, variable.name.toString(), type, value));
  }

  @Override
  public void visitClassDef(JCClassDecl type) {
    if (body != null) {
      opaque(body);
      return;
    }
    if (type.sym.isInterface()) return;
    for (JCTree member : type.defs) {
      if (member instanceof JCMethodDecl || member instanceof JCClassDecl) scan(member);
      else if (member instanceof JCVariableDecl field && !type.sym.isEnum()) initialiser(field, type);
    }
  }

  /** Only where a method can be put after it, and it is no constant. */
  private void initialiser(JCVariableDecl field, JCClassDecl type) {
    if (field.init == null || field.sym.getConstValue() != null) return;
    if (type.defs.stream().anyMatch(other -> other != field && start(other) == start(field))) return;
    body = field;
    regions.add(new Region(field.sym.isStatic() ? "static method" : "method", start(field), end(field), "", "void", ""));
    regions.add(new Region("value", start(field.init), end(field.init), "", written(field.sym.type), ""));
    scan(field.init);
    body = null;
  }

  /** An enum's constructor cannot read static fields, and no method can assign the fields of a record. */
  private static boolean isMovable(JCMethodDecl tree) {
    if (tree.body == null || (tree.sym.flags() & Flags.GENERATEDCONSTR) != 0) return false;
    return !tree.sym.isConstructor() || isCompact(tree) || (tree.sym.owner.flags() & (Flags.ENUM | Flags.RECORD)) == 0;
  }

  private static boolean isCompact(JCMethodDecl tree) {
    return (tree.sym.flags() & Flags.COMPACT_RECORD_CONSTRUCTOR) != 0;
  }

  @Override
  public void visitMethodDef(JCMethodDecl tree) {
    if (!isMovable(tree)) return;
    body = tree.body;
    JCStatement first = tree.body.stats.head;
    // A call of another constructor must stay first. What follows it starts just before its semicolon.
    boolean delegates = first != null && end(first) > 0 && Instrumenter.callsConstructor(first);
    int from = delegates ? end(first) - 1 : start(body);
    String kind = tree.sym.isStatic() ? "static method" : "method";
    String generics = tree.typarams.isEmpty() ? "" : "<" + tree.typarams + ">";
    regions.add(new Region(kind, from, end(body), isCompact(tree) ? "compact" : "", written(tree.sym.getReturnType()), generics));
    scopeEnd = end(body);
    for (JCVariableDecl parameter : tree.params) declare(parameter, start(body));
    scan(body);
    body = null;
  }

  @Override
  public void visitVarDef(JCVariableDecl variable) {
    declare(variable, variable.init == null ? variable.pos : end(variable.init));
    if (variable.init == null) return;
    regions.add(new Region("value", start(variable.init), end(variable.init), "", written(variable.sym.type), ""));
    scan(variable.init);
  }

  @Override
  public void visitBlock(JCBlock block) {
    scoped(block, () -> super.visitBlock(block));
  }

  private void loop(JCStatement body) {
    mark("loop", start(body), end(body));
  }

  @Override
  public void visitForLoop(JCForLoop loop) {
    loop(loop.body);
    scoped(loop, () -> super.visitForLoop(loop));
  }

  @Override
  public void visitForeachLoop(JCEnhancedForLoop loop) {
    loop(loop.body);
    scoped(loop, () -> declare(loop.var, start(loop.body)));
    scan(loop.expr);
    scan(loop.body);
  }

  @Override
  public void visitWhileLoop(JCWhileLoop loop) {
    loop(loop.body);
    super.visitWhileLoop(loop);
  }

  @Override
  public void visitDoLoop(JCDoWhileLoop loop) {
    loop(loop.body);
    super.visitDoLoop(loop);
  }

  @Override
  public void visitSwitch(JCSwitch tree) {
    // A variable declared in one case is in scope in the next, where the JVM would refuse to read it.
    for (JCCase branch : tree.cases) {
      for (JCStatement statement : branch.stats) {
        if (!(statement instanceof JCVariableDecl)) continue;
        opaque(tree);
        return;
      }
    }
    mark("switch", end(tree.selector), end(tree));
    super.visitSwitch(tree);
  }

  /** A handler would miss what a variant had assigned before it threw. */
  @Override
  public void visitTry(JCTry tree) {
    if (tree.catchers.nonEmpty() || tree.finalizer != null) opaque(tree);
    else scoped(tree, () -> super.visitTry(tree));
  }

  @Override
  public void visitLabelled(JCLabeledStatement tree) {
    opaque(tree);
  }

  @Override
  public void visitLambda(JCLambda tree) {
    opaque(tree);
  }

  @Override
  public void visitSwitchExpression(JCSwitchExpression tree) {
    opaque(tree);
  }

  @Override
  public void visitNewClass(JCNewClass tree) {
    if (tree.def != null) opaque(tree);
    else super.visitNewClass(tree);
  }

  /** The scope of a pattern's variable follows the flow of control. */
  @Override
  public void visitBindingPattern(JCBindingPattern tree) {
    opaque(body);
  }
}

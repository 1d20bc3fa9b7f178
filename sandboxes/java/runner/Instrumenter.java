package rung;

import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.TypeTag;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.*;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.tree.TreeTranslator;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.List;
import com.sun.tools.javac.util.ListBuffer;
import com.sun.tools.javac.util.Names;
import java.util.Set;

/** Adds calls of Guard to a program that javac has already checked. */
final class Instrumenter extends TreeTranslator {
  /** Methods that can multiply the length of a text in one step. */
  private static final Set<String> GROWERS = Set.of("concat", "replace", "replaceAll", "repeat", "append", "insert");
  /** Methods that concern the end of the whole JVM. Guard has one of each name, for the end of the run. */
  private static final Set<String> EXITS = Set.of("exit", "halt", "addShutdownHook", "removeShutdownHook");
  private static final Set<String> EXIT_OWNERS = Set.of("java.lang.System", "java.lang.Runtime");
  /** Chance has one of each name. */
  private static final Set<String> DRAWS = Set.of("java.lang.Math.random/0", "java.util.Collections.shuffle/1");
  private static final String START = "java.lang.Thread.start";

  private final JCCompilationUnit program;
  private final TreeMaker make;
  private final Names names;
  private final Symtab symbols;
  private final boolean metered;
  private final boolean traced;
  private final boolean isClient;

  Instrumenter(Context context, JCCompilationUnit program, Job.Mode mode) {
    this.program = program;
    make = TreeMaker.instance(context).forToplevel(program);
    names = Names.instance(context);
    symbols = Symtab.instance(context);
    metered = mode != Job.Mode.EXACT;
    isClient = Pass.indexOf(program) > 0;
    traced = mode == Job.Mode.TRACED;
  }

  void instrument() {
    for (JCTree type : program.getTypeDecls()) translate(type);
  }

  private JCExpression method(Class<?> owner, String name, JCTree at) {
    Symbol.ClassSymbol type = symbols.enterClass(program.modle, names.fromString(owner.getName()));
    return make.at(at.pos).Select(make.Ident(type), type.members().findFirst(names.fromString(name)));
  }

  private JCExpression call(String name, JCTree at, JCExpression... arguments) {
    return make.App(method(Guard.class, name, at), List.from(arguments));
  }

  private List<JCExpression> checkingFile(Symbol callee, List<JCExpression> arguments) {
    if (!Confinement.opensFile(callee)) return arguments;
    String check = "check" + callee.type.getParameterTypes().head.tsym.name;
    return arguments.tail.prepend(make.App(method(Workspace.class, check, arguments.head), List.of(arguments.head)));
  }

  private JCStatement statement(String name, JCTree at, JCExpression... arguments) {
    JCExpression call = call(name, at, arguments);
    return make.Exec(call);
  }

  private JCStatement after(JCStatement first, JCStatement body) {
    JCBlock block = make.at(body.pos).Block(0, List.of(first, body));
    block.endpos = TreeInfo.endPos(body);
    return block;
  }

  private JCStatement probe(JCStatement statement) {
    return statement("hit", statement, make.Literal(TreeInfo.getStartPos(statement)));
  }

  private JCStatement probed(JCStatement body) {
    return traced && body != null ? after(probe(body), body) : body;
  }

  private List<JCStatement> probed(List<JCStatement> statements) {
    if (!traced) return statements;
    ListBuffer<JCStatement> result = new ListBuffer<>();
    for (JCStatement statement : statements) {
      // A constructor must begin with its call of another.
      if (!callsConstructor(statement)) result.add(probe(statement));
      result.add(statement);
    }
    return result.toList();
  }

  static boolean callsConstructor(JCStatement statement) {
    var name = TreeInfo.calledMethodName(statement);
    return name != null && (name.contentEquals("super") || name.contentEquals("this"));
  }

  private List<JCStatement> opening(List<JCStatement> body, JCStatement first) {
    if (body.isEmpty() || !callsConstructor(body.head)) return body.prepend(first);
    return body.tail.prepend(first).prepend(body.head);
  }

  private JCStatement turn(JCStatement loop, JCStatement body) {
    return after(statement("turn", loop), probed(body));
  }

  @Override
  public void visitMethodDef(JCMethodDecl method) {
    super.visitMethodDef(method);
    if (method.body == null || (method.sym.flags() & Flags.GENERATEDCONSTR) != 0) return;
    if (method.name.toString().startsWith(RungSchema.PREFIX)) return;
    List<JCStatement> body = method.body.stats;
    if (traced) body = opening(body, probe(method.body));
    body = opening(body, statement("enter", method));
    if (metered && !method.sym.getReturnType().hasTag(TypeTag.VOID)) {
      JCExpression missingReturn = call("missingReturn", method);
      body = body.append(make.Throw(missingReturn));
    }
    method.body.stats = body;
  }

  @Override
  public void visitLambda(JCLambda lambda) {
    super.visitLambda(lambda);
    if (lambda.body instanceof JCBlock block) block.stats = block.stats.prepend(statement("turn", lambda));
  }

  @Override
  public void visitBlock(JCBlock block) {
    super.visitBlock(block);
    if (metered) for (JCStatement statement : block.stats) initialise(statement);
    block.stats = probed(block.stats);
  }

  @Override
  public void visitCase(JCCase branch) {
    super.visitCase(branch);
    if (metered) for (JCStatement statement : branch.stats) initialise(statement);
    branch.stats = probed(branch.stats);
  }

  /** A schema reads variables that only some of its candidates assign, which the JVM's verifier would refuse. */
  private void initialise(JCStatement statement) {
    if (!(statement instanceof JCVariableDecl local) || local.init != null) return;
    Type type = local.sym.type;
    make.at(local.pos);
    // The code generator casts a constant to the box of its type.
    Object zero = switch (type.getTag()) {
      case LONG -> (Object) 0L;
      case FLOAT -> (Object) 0f;
      case DOUBLE -> (Object) 0d;
      default -> (Object) 0;
    };
    local.init = type.isPrimitive()
        ? make.Literal(type.getTag(), zero).setType(type.constType(zero))
        : make.Literal(TypeTag.BOT, null).setType(symbols.botType);
  }

  @Override
  public void visitIf(JCIf tree) {
    super.visitIf(tree);
    tree.thenpart = probed(tree.thenpart);
    tree.elsepart = probed(tree.elsepart);
  }

  @Override
  public void visitForLoop(JCForLoop loop) {
    super.visitForLoop(loop);
    if (metered) for (JCStatement statement : loop.init) initialise(statement);
    loop.body = turn(loop, loop.body);
  }

  @Override
  public void visitForeachLoop(JCEnhancedForLoop loop) {
    super.visitForeachLoop(loop);
    loop.body = turn(loop, loop.body);
  }

  @Override
  public void visitWhileLoop(JCWhileLoop loop) {
    super.visitWhileLoop(loop);
    loop.body = turn(loop, loop.body);
  }

  @Override
  public void visitDoLoop(JCDoWhileLoop loop) {
    super.visitDoLoop(loop);
    // A schema catches `continue` with `do … while (false)`, which must not count as a step.
    if (!loop.cond.type.isFalse()) loop.body = turn(loop, loop.body);
  }

  private boolean isGrowingString(JCExpression tree) {
    return metered && tree.type.tsym == symbols.stringType.tsym && tree.type.constValue() == null;
  }

  @Override
  public void visitBinary(JCBinary tree) {
    translateOperands(tree);
    result = isGrowingString(tree) ? call("built", tree, tree) : tree;
  }

  /** `a + b + c` is built, and so charged, once. */
  private void translateOperands(JCBinary tree) {
    if (tree.lhs instanceof JCBinary left && isGrowingString(tree)) translateOperands(left);
    else tree.lhs = translate(tree.lhs);
    tree.rhs = translate(tree.rhs);
  }

  @Override
  public void visitAssignop(JCAssignOp tree) {
    super.visitAssignop(tree);
    if (isGrowingString(tree)) result = call("built", tree, tree);
  }

  @Override
  public void visitNewArray(JCNewArray tree) {
    super.visitNewArray(tree);
    if (metered) tree.dims = tree.dims.map(length -> length.type.hasTag(TypeTag.INT) ? call("sized", length, length) : length);
  }

  @Override
  public void visitNewClass(JCNewClass tree) {
    super.visitNewClass(tree);
    tree.args = checkingFile(tree.constructor, tree.args);
    boolean isRandom = tree.type.tsym.flatName().contentEquals("java.util.Random");
    result = isRandom ? make.App(method(Chance.class, "made", tree), List.of(tree)) : tree;
  }

  @Override
  public void visitApply(JCMethodInvocation tree) {
    super.visitApply(tree);
    Symbol method = TreeInfo.symbol(tree.meth);
    if (method == null) return;
    String name = method.name.toString();
    tree.args = checkingFile(method, tree.args);
    if (EXITS.contains(name) && EXIT_OWNERS.contains(method.owner.toString())) {
      tree.meth = method(Guard.class, name, tree);
    } else if (DRAWS.contains(method.owner + "." + name + "/" + tree.args.size())) {
      tree.meth = method(Chance.class, name, tree);
    } else if (isClient && tree.meth instanceof JCFieldAccess start && (method.owner + "." + name).equals(START)) {
      result = call("start", tree, start.selected);
    } else if (metered && GROWERS.contains(name)) {
      if (isGrowingString(tree)) result = call("built", tree, tree);
      else if (tree.type.tsym == symbols.stringBuilderType.tsym) result = call("grown", tree, tree);
    }
  }
}

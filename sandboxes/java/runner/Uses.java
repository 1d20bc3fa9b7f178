package rung;

import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.tree.JCTree.*;
import com.sun.tools.javac.tree.TreeScanner;

/** Visits every name and constructor that checked code refers to. */
abstract class Uses extends TreeScanner {
  /** `member` is null where javac found an error. */
  abstract void use(Symbol member);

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
}

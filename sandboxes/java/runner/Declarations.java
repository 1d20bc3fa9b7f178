package rung;

import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import java.util.List;

/** All of a program that the compiled form of a call or a test can depend on, as one text. */
final class Declarations {
  private final StringBuilder text = new StringBuilder();

  static String of(List<JCCompilationUnit> units) {
    Declarations all = new Declarations();
    for (var unit : units) {
      for (JCTree tree : unit.getTypeDecls()) if (tree instanceof JCClassDecl type) all.add(type.sym);
    }
    return all.text.toString().intern();
  }

  private void add(Symbol symbol) {
    if (symbol.name.toString().startsWith(RungSchema.PREFIX)) return;
    // A schema's fields are not final.
    long flags = symbol.flags() & Flags.StandardFlags & ~(symbol instanceof Symbol.VarSymbol ? Flags.FINAL : 0);
    text.append(flags).append(' ').append(symbol).append(' ').append(symbol.type).append(symbol.type.getThrownTypes());
    for (Type variable : symbol.type.getTypeArguments()) text.append(variable.getUpperBound());
    // A constant's value is copied into the classes that use it.
    if (symbol instanceof Symbol.VarSymbol field && !field.isPrivate()) text.append(field.getConstValue());
    if (symbol instanceof Symbol.ClassSymbol type) {
      text.append(type.getSuperclass()).append(type.getInterfaces()).append('{');
      for (Symbol member : type.members().getSymbols()) add(member);
    }
    text.append('\n');
  }
}

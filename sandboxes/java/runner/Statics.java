package rung;

import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symbol.VarSymbol;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.*;
import com.sun.tools.javac.tree.TreeScanner;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The state that a screened program would carry from one run into the next. Loading a large schema afresh takes
 * milliseconds, so where one class holds all the state, its initialiser becomes a method that can be run again.
 */
final class Statics extends TreeScanner {
  private static final String INITIALISER = "\1\0\10<clinit>";
  /** As long as the name that it replaces in the class file. */
  private static final String RENAMED = "$clinit$";

  private Set<ClassSymbol> holders = new HashSet<>();
  private List<VarSymbol> symbols = new ArrayList<>();
  private boolean asserts;
  private final List<String> fields = new ArrayList<>();
  /** The one class that can be reset, or null. */
  String holder;
  boolean needsFreshLoader;

  void read(List<JCCompilationUnit> units) {
    for (var unit : units) scan(unit.getTypeDecls());
    ClassSymbol only = holders.size() == 1 ? holders.iterator().next() : null;
    // An initialiser that sets a field which must stay final cannot be renamed. javac adds one for `assert`.
    if (only != null && !asserts && !only.isInterface() && !only.isEnum()) {
      holder = only.flatname.toString();
      for (VarSymbol field : symbols) {
        field.flags_field &= ~Flags.FINAL;
        fields.add(field.name.toString());
      }
    } else needsFreshLoader = !holders.isEmpty();
    // Symbols would keep the whole syntax tree alive.
    holders = null;
    symbols = null;
  }

  @Override
  public void visitClassDef(JCClassDecl type) {
    for (JCTree member : type.defs) {
      if (member instanceof JCBlock block && block.isStatic()) holders.add(type.sym);
      if (member instanceof JCVariableDecl field && field.sym.isStatic() && field.sym.getConstValue() == null
          && !field.name.toString().startsWith(RungSchema.PREFIX)) {
        holders.add(type.sym);
        symbols.add(field.sym);
      }
    }
    super.visitClassDef(type);
  }

  @Override
  public void visitAssert(JCAssert tree) {
    asserts = true;
  }

  static byte[] withRenamedInitialiser(byte[] classFile) {
    String bytes = new String(classFile, StandardCharsets.ISO_8859_1);
    return bytes.replace(INITIALISER, INITIALISER.replace("<clinit>", RENAMED)).getBytes(StandardCharsets.ISO_8859_1);
  }

  interface Reset {
    void run() throws ReflectiveOperationException;
  }

  Reset resetOf(Class<?> type) throws ReflectiveOperationException {
    Field[] state = new Field[fields.size()];
    Object[] zeros = new Object[state.length];
    for (int i = 0; i < state.length; i++) {
      state[i] = type.getDeclaredField(fields.get(i));
      state[i].setAccessible(true);
      zeros[i] = Array.get(Array.newInstance(state[i].getType(), 1), 0);
    }
    Method initialiser = initialiserOf(type);
    return () -> {
      for (int i = 0; i < state.length; i++) state[i].set(null, zeros[i]);
      if (initialiser != null) initialiser.invoke(null);
    };
  }

  private static Method initialiserOf(Class<?> type) {
    try {
      Method initialiser = type.getDeclaredMethod(RENAMED);
      initialiser.setAccessible(true);
      return initialiser;
    } catch (NoSuchMethodException noFieldHasAnInitialValue) {
      return null;
    }
  }
}

package rung;

import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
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
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The state that a screened program would carry from one run into the next. Loading a large schema afresh takes
 * milliseconds, so the initialisers of the classes that hold state become methods that can be run again.
 */
final class Statics {
  private static final String INITIALISER = "\1\0\10<clinit>";
  /** As long as the name that it replaces in the class file. */
  private static final String RENAMED = "$clinit$";

  /** `reachesOut` if its initialiser may use another's state. */
  private record Holder(ClassSymbol type, List<VarSymbol> fields, boolean reachesOut) {}

  /** The classes that can be reset, in the order to do so, and their fields. Symbols would keep the trees alive. */
  final Map<String, List<String>> resettable = new LinkedHashMap<>();
  boolean needsFreshLoader;

  void read(List<JCCompilationUnit> units) {
    List<Holder> holders = new ArrayList<>();
    TreeScanner scanner = new TreeScanner() {
      @Override
      public void visitClassDef(JCClassDecl type) {
        Holder holder = holderOf(type);
        if (holder != null) holders.add(holder);
        super.visitClassDef(type);
      }

      /** An initialiser that sets a field which must stay final cannot be renamed. javac adds one for `assert`. */
      @Override
      public void visitAssert(JCAssert tree) {
        needsFreshLoader = true;
      }
    };
    for (var unit : units) scanner.scan(unit.getTypeDecls());
    needsFreshLoader = needsFreshLoader && !holders.isEmpty()
        || holders.stream().anyMatch(holder -> holder.type().isInterface() || holder.type().isEnum())
        || holders.stream().filter(Holder::reachesOut).count() > 1;
    if (needsFreshLoader) return;
    holders.sort(Comparator.comparing(Holder::reachesOut));
    for (Holder holder : holders) {
      for (VarSymbol field : holder.fields()) field.flags_field &= ~Flags.FINAL;
      resettable.put(holder.type().flatname.toString(), holder.fields().stream().map(VarSymbol::toString).toList());
    }
  }

  /** Null if the class has no static state. */
  private static Holder holderOf(JCClassDecl type) {
    if (type.sym.isEnum() && type.defs.stream().allMatch(member -> leavesConstant(member, type.sym))) return null;
    List<VarSymbol> fields = new ArrayList<>();
    List<JCTree> initialisers = new ArrayList<>();
    for (JCTree member : type.defs) {
      if (member instanceof JCBlock block && block.isStatic()) initialisers.add(block);
      if (member instanceof JCVariableDecl field && field.sym.isStatic() && isState(field)) {
        fields.add(field.sym);
        initialisers.add(field);
      }
    }
    if (initialisers.isEmpty()) return null;
    return new Holder(type.sym, fields, initialisers.stream().anyMatch(tree -> reachesOut(tree, null)));
  }

  private static boolean isState(JCVariableDecl field) {
    return field.sym.getConstValue() == null && !field.name.toString().startsWith(RungSchema.PREFIX);
  }

  /** Whether, for all this member of an enum does, its constants are the same in every run. */
  private static boolean leavesConstant(JCTree member, ClassSymbol type) {
    if (member instanceof JCMethodDecl method) return !method.sym.isConstructor() || !reachesOut(method, type);
    if (!(member instanceof JCVariableDecl field)) return !(member instanceof JCBlock);
    if (!isState(field)) return true;
    boolean isValue = field.sym.type.isPrimitive() || field.sym.type.toString().equals("java.lang.String");
    return (field.sym.isEnum() || isValue && (field.sym.flags() & Flags.FINAL) != 0) && !reachesOut(field, type);
  }

  /** Whether it runs code of the program's, other than a constructor of `own`, or reads a static field of it. */
  private static boolean reachesOut(JCTree code, ClassSymbol own) {
    var scanner = new Uses() {
      boolean found;

      @Override
      void use(Symbol member) {
        if (member == null || !(member.owner instanceof ClassSymbol owner)) return;
        if (!MemoryFiles.isFromSource(owner) || member.isConstructor() && owner == own) return;
        boolean isDeclared = code instanceof JCVariableDecl field && field.sym.owner == owner;
        found |= member instanceof Symbol.MethodSymbol || member instanceof VarSymbol variable && variable.isStatic()
            && !variable.isEnum() && variable.getConstValue() == null && !isDeclared;
      }
    };
    scanner.scan(code);
    return scanner.found;
  }

  static byte[] withRenamedInitialiser(byte[] classFile) {
    String bytes = new String(classFile, StandardCharsets.ISO_8859_1);
    return bytes.replace(INITIALISER, INITIALISER.replace("<clinit>", RENAMED)).getBytes(StandardCharsets.ISO_8859_1);
  }

  interface Reset {
    void run() throws ReflectiveOperationException;
  }

  Reset resetIn(ClassLoader loader) throws ReflectiveOperationException {
    List<Reset> steps = new ArrayList<>();
    for (var holder : resettable.entrySet()) {
      Class<?> type = loader.loadClass(holder.getKey());
      for (String name : holder.getValue()) {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        Object zero = Array.get(Array.newInstance(field.getType(), 1), 0);
        steps.add(() -> field.set(null, zero));
      }
      for (Method method : type.getDeclaredMethods()) {
        if (!method.getName().equals(RENAMED)) continue;
        method.setAccessible(true);
        steps.add(() -> method.invoke(null));
      }
    }
    return () -> {
      for (Reset step : steps) step.run();
    };
  }
}

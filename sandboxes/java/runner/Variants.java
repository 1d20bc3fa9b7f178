package rung;

import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.parser.ParserFactory;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.TreeScanner;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.List;
import com.sun.tools.javac.util.Log;
import java.util.Arrays;
import java.util.Set;

/** The blocks of a schema that hold one variant each, and the removal of those that do not compile. */
final class Variants {
  private final int[] starts;
  private final int[] ends;

  Variants(int[] spans) {
    starts = new int[spans.length / 2];
    ends = new int[spans.length / 2];
    for (int i = 0; i < starts.length; i++) {
      starts[i] = spans[2 * i];
      ends[i] = spans[2 * i + 1];
    }
  }

  /** The variant that holds this offset, or -1. */
  int at(int offset) {
    int found = Arrays.binarySearch(starts, offset);
    int before = found >= 0 ? found : -found - 2;
    return before >= 0 && offset < ends[before] ? before : -1;
  }

  void cut(JCTree program, Set<Integer> rejected) {
    if (rejected.isEmpty()) return;
    program.accept(new TreeScanner() {
      @Override
      public void visitBlock(JCTree.JCBlock block) {
        int variant = at(block.pos);
        if (variant < 0) super.visitBlock(block);
        else if (rejected.contains(variant)) block.stats = List.nil();
      }
    });
  }

  /** A constructor's variants stand in methods, where a final field could not be assigned. */
  static void openFinalFields(JCTree program) {
    program.accept(new TreeScanner() {
      @Override
      public void visitClassDef(JCTree.JCClassDecl type) {
        if ((type.mods.flags & (Flags.ENUM | Flags.RECORD)) == 0) {
          for (JCTree member : type.defs) {
            if (member instanceof JCTree.JCVariableDecl field && field.init == null) field.mods.flags &= ~Flags.FINAL;
          }
        }
        super.visitClassDef(type);
      }
    });
  }

  /** Parses each variant alone, since the parser's recovery from one error also blames the neighbours. */
  String blankMalformed(String text, Context context, Set<Integer> malformed) {
    Log log = Log.instance(context);
    ParserFactory parsers = ParserFactory.instance(context);
    char[] chars = text.toCharArray();
    for (int variant = 0; variant < starts.length; variant++) {
      String block = text.substring(starts[variant], ends[variant]);
      // The log counts one error for each place in each source, so every variant needs a source of its own.
      log.useSource(new MemoryFiles.Source(-1, block));
      log.nerrors = 0;
      parsers.newParser(block, false, false, false).parseStatement();
      if (log.nerrors == 0) continue;
      malformed.add(variant);
      Arrays.fill(chars, starts[variant] + 1, ends[variant] - 1, ' ');
    }
    return new String(chars);
  }
}

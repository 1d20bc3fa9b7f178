package rung;

import com.sun.tools.javac.code.Symbol;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ways in which a program could change the verdicts of unit tests, which are given in its own JVM. */
final class Tampering {
  private static final String FRAMEWORKS = "(?:org\\.(?:junit|assertj|hamcrest|opentest4j)|junit|rung)\\b";
  /** What calls a method by its name, reaches a private field, or loads code. */
  private static final Pattern INTRUSIVE = Pattern.compile(
      FRAMEWORKS + ".*|(sun|com\\.sun|jdk|net\\.bytebuddy|javax\\.(management|naming|script|tools))\\..*"
          + "|java\\.lang\\.(invoke|instrument|management|foreign)\\..*|java\\.beans\\.(?!Property(Change|Veto)).*"
          + "|java\\.lang\\.reflect\\.\\w+\\.(invoke.*|set(Accessible)?|trySetAccessible|newProxyInstance)"
          + "|java\\.lang\\.reflect\\.Field\\.[gs]et(Boolean|Byte|Char|Short|Int|Long|Float|Double)?"
          + "|java\\.lang\\.(reflect\\.Constructor|Class)\\.newInstance|java\\.lang\\.(System|Runtime)\\.load.*"
          + "|java\\.[\\w.]*ClassLoader\\.(?!get(System)?Resource).*|java\\.util\\.ServiceLoader\\..*");
  private static final Pattern HARMLESS = Pattern.compile("org\\.junit\\.(Assert|Test|jupiter\\.api\\.Assertions)\\..*");
  /** Of a class that is in a framework's package, or would be taken for the start of its name. */
  private static final Pattern RESERVED = Pattern.compile(FRAMEWORKS + "\\..*|(.*\\.)?(org|junit|rung)");
  private static final Pattern WHOLE_PACKAGE = Pattern.compile("import\\s+(" + FRAMEWORKS + "[\\w.]*)\\.\\*");
  private static final Pattern COMMENT_OR_LITERAL =
      Pattern.compile("//.*|(?s:/\\*.*?\\*/|\"{3}.*?\"{3})|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'\\\\?.'");

  private Tampering() {}

  /** Why a class that uses this member of a library is not loaded under unit tests, or null. */
  static String refusal(Symbol.ClassSymbol owner, Symbol member) {
    String name = owner.flatname + "." + member.name;
    if (!INTRUSIVE.matcher(name).matches() || HARMLESS.matcher(name).matches()) return null;
    String use = member.isConstructor() ? owner.name.toString() : owner.name + "." + member.name;
    return "a program may not use " + use + " under unit tests, since it could change their verdicts";
  }

  /** Why the tests would take one of these classes for the framework's, or null. */
  static String shadowing(Collection<String> classes, List<String> tests) {
    for (String name : classes) {
      if (RESERVED.matcher(name).matches() || tests.stream().anyMatch(test -> importsNamesake(test, name))) {
        return "the class " + name + " has a name that belongs to the test framework. Give it another";
      }
    }
    return null;
  }

  /** A class of the program's comes before one of a package that is imported whole. */
  private static boolean importsNamesake(String test, String name) {
    String simple = name.substring(name.lastIndexOf('.') + 1);
    if (!test.contains(simple)) return false;
    String code = COMMENT_OR_LITERAL.matcher(test).replaceAll(" ");
    if (finds("import\\s+[\\w.]+\\." + Pattern.quote(simple) + "\\s*;", code)) return false;
    for (Matcher imported = WHOLE_PACKAGE.matcher(code); imported.find(); ) {
      try {
        if (isUsed(Class.forName(imported.group(1) + "." + simple, false, Libraries.LOADER), code)) return true;
      } catch (ClassNotFoundException absent) {
        // This package has no such class.
      } catch (LinkageError unreadable) {
        return true;
      }
    }
    return false;
  }

  /** Whether the code uses the name as it would this class: `@Order` is the framework's, and `new Order()` is not. */
  private static boolean isUsed(Class<?> type, String code) {
    String name = Pattern.quote(type.getSimpleName());
    if (type.isAnnotation()) return finds("@\\s*" + name + "\\b", code);
    if (!type.isInterface() && finds("\\b(new|extends)\\s+" + name + "\\b", code)) return true;
    String member = "(?<![\\w.])" + name + "\\s*(\\.|::)\\s*(<.*>\\s*)?";
    return Arrays.stream(type.getMethods())
        .filter(method -> Modifier.isStatic(method.getModifiers()))
        .map(Method::getName)
        .distinct()
        .anyMatch(method -> finds(member + Pattern.quote(method) + "\\b", code));
  }

  private static boolean finds(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).find();
  }
}

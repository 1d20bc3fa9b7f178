package rung;

import com.sun.tools.javac.code.Symbol;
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

  private static boolean importsNamesake(String test, String name) {
    String file = "/" + name.substring(name.lastIndexOf('.') + 1) + ".class";
    for (Matcher imported = WHOLE_PACKAGE.matcher(test); imported.find(); ) {
      if (Libraries.LOADER.getResource(imported.group(1).replace('.', '/') + file) != null) return true;
    }
    return false;
  }
}

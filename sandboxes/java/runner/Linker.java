package rung;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Adds calls and test files to programs. They are compiled once for all programs that declare the same things. */
final class Linker {
  /** A few kilobytes each. */
  private static final int MAX_KEPT = 4000;
  /** One for errors of type, one for errors of flow, which javac looks for only after those, and a last. */
  private static final int SUITE_PASSES = 3;

  private record Key(String declarations, List<String> flags, List<String> sources) {}

  /** `classes` is null if they cannot run. */
  private record Linked(Map<String, byte[]> classes, List<String> testClasses, List<Pass.Error> errors) {}

  private final Javac javac;
  private final Map<Key, Linked> kept = new LinkedHashMap<>(16, 0.75f, true);

  Linker(Javac javac) {
    this.javac = javac;
  }

  /** `text` is the program's, without any variants. Returns the first error of each call that has one. */
  List<Pass.Error> addCalls(Program program, String text, List<String> flags, List<String> calls) {
    forgetOldest();
    List<Key> keys = calls.stream().map(call -> new Key(program.declarations, flags, List.of(call))).toList();
    List<Key> missing = keys.stream().filter(key -> !kept.containsKey(key)).toList();
    while (!missing.isEmpty()) missing = compileCalls(text, flags, missing);
    List<Pass.Error> errors = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      Linked call = kept.get(keys.get(i));
      if (call.classes() != null) program.add(call.classes());
      else errors.add(new Pass.Error(i + 1, -1, call.errors().get(0).message()));
    }
    return errors;
  }

  /** Returns those that another's error kept from being compiled. */
  private List<Key> compileCalls(String text, List<String> flags, List<Key> calls) {
    Linking pass = new Linking(text, javac.beside, calls.stream().map(key -> key.sources().get(0)).toList());
    javac.run(pass, flags);
    boolean blamesCalls = pass.errors.stream().anyMatch(error -> error.source() > 0);
    List<Key> rest = new ArrayList<>();
    for (int i = 0; i < calls.size(); i++) {
      int index = i + 1;
      var errors = pass.errors.stream().filter(error -> !blamesCalls || error.source() == index).limit(1).toList();
      if (!errors.isEmpty()) kept.put(calls.get(i), new Linked(null, List.of(), errors));
      else if (blamesCalls && !pass.classes.containsKey(index)) rest.add(calls.get(i));
      else kept.put(calls.get(i), new Linked(pass.classes.getOrDefault(index, Map.of()), List.of(), errors));
    }
    return rest;
  }

  /** The first `testFiles` of the sources hold the tests. Replies whether they can run, and with their errors. */
  void addSuite(Program program, String text, List<String> flags, List<String> sources, int testFiles, Reply reply) {
    forgetOldest();
    String refusal = Tampering.shadowing(program.classNames(), sources);
    Linked suite = refusal != null
        ? new Linked(null, List.of(), List.of(new Pass.Error(Pass.NOWHERE, -1, refusal)))
        : kept.computeIfAbsent(new Key(program.declarations, flags, sources), key -> compileSuite(text, key, testFiles));
    if (suite.classes() != null) program.add(suite.classes());
    program.testClasses = suite.testClasses();
    Pass.Error.write(suite.errors(), reply.flag(suite.classes() != null));
  }

  private Linked compileSuite(String text, Key key, int testFiles) {
    List<Pass.Error> errors = List.of();
    List<String> sources = key.sources();
    for (int passes = 0; passes < SUITE_PASSES && sources != null; passes++) {
      Linking pass = new Linking(text, javac.beside, sources);
      javac.run(pass, key.flags());
      if (pass.errors.isEmpty()) {
        Map<String, byte[]> classes = new HashMap<>();
        pass.classes.values().forEach(classes::putAll);
        List<String> tests = new ArrayList<>();
        for (int i = 1; i <= testFiles; i++) tests.addAll(pass.classes.getOrDefault(i, Map.of()).keySet());
        return new Linked(classes, tests, errors);
      }
      if (errors.isEmpty()) errors = pass.errors;
      sources = pass.withoutMisfits();
    }
    return new Linked(null, List.of(), errors);
  }

  private void forgetOldest() {
    while (kept.size() > MAX_KEPT) kept.remove(kept.keySet().iterator().next());
  }
}

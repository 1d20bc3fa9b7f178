package rung;

import java.io.File;
import java.lang.reflect.InvocationTargetException;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A compiled program, and the calls or tests that enter it. */
final class Program {
  /** Where in the working directory a class finds its resources. */
  private static final List<String> RESOURCE_FOLDERS = List.of(".", "src/test/resources", "src/main/resources");

  private final Map<String, byte[]> own = new HashMap<>();
  private final Map<String, byte[]> clients = new HashMap<>();
  /** By a class's name, why unit tests may not load it. */
  private final Map<String, String> refusals = new HashMap<>();
  private final Statics statics;
  final String declarations;
  /** Whether it may use files, or the process's standard streams other than through System.in and System.out. */
  final boolean reachesDescriptors;
  List<String> testClasses = List.of();
  private Loader shared;
  private Statics.Reset reset;

  Program(Map<Integer, Map<String, byte[]>> classes, String declarations, Statics statics, Confinement confinement) {
    this.declarations = declarations;
    this.statics = statics;
    classes.values().forEach(own::putAll);
    confinement.refusals.forEach((source, why) -> {
      for (String name : classes.getOrDefault(source, Map.of()).keySet()) refusals.put(name, why);
    });
    reachesDescriptors =
        !confinement.holds() || confinement.usesFiles || own.values().stream().anyMatch(Program::namesDescriptor);
    for (String holder : statics.resettable.keySet()) own.put(holder, Statics.withRenamedInitialiser(own.get(holder)));
  }

  private static boolean namesDescriptor(byte[] classFile) {
    return new String(classFile, StandardCharsets.ISO_8859_1).contains("java/io/FileDescriptor");
  }

  Collection<String> classNames() {
    return own.keySet();
  }

  void add(Map<String, byte[]> compiled) {
    clients.putAll(compiled);
  }

  /** For grading: fresh classes, already loaded so that the test is not charged for it. */
  Call fresh(String callClass) throws ReflectiveOperationException {
    Loader loader = new Loader(false);
    for (String name : own.keySet()) loader.loadClass(name);
    return loader.call(callClass);
  }

  /** Fresh classes, with `assert` on as Maven and Gradle have it. */
  ClassLoader forTests() {
    Loader loader = new Loader(true);
    loader.setDefaultAssertionStatus(true);
    return loader;
  }

  /** For screening: the same classes each time, where their state can be put back. It may run the program's code. */
  Call reused(String callClass) throws Throwable {
    if (statics.needsFreshLoader) return new Loader(false).call(callClass);
    if (shared == null) shared = new Loader(false);
    if (reset == null) reset = statics.resetIn(shared);
    try {
      reset.run();
    } catch (InvocationTargetException thrown) {
      throw thrown.getCause();
    }
    return shared.call(callClass);
  }

  static boolean defined(Class<?> type) {
    return type.getClassLoader() instanceof Loader;
  }

  private final class Loader extends ClassLoader {
    private final Map<String, Call> calls = new HashMap<>();
    private final boolean isForTests;

    Loader(boolean isForTests) {
      super(Libraries.LOADER);
      this.isForTests = isForTests;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      byte[] bytes = clients.getOrDefault(name, own.get(name));
      if (bytes == null) return getParent().loadClass(name);
      if (isForTests && refusals.containsKey(name)) throw Guard.refuse(refusals.get(name));
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }

    @Override
    protected URL findResource(String name) {
      try {
        for (String folder : RESOURCE_FOLDERS) {
          File file = new File(folder, name);
          if (file.exists() && !name.contains("..")) return file.toURI().toURL();
        }
        return null;
      } catch (MalformedURLException unnamed) {
        return null;
      }
    }

    Call call(String name) throws ReflectiveOperationException {
      Call call = calls.get(name);
      if (call == null) {
        call = (Call) loadClass(name).getConstructor().newInstance();
        calls.put(name, call);
      }
      return call;
    }
  }
}

package rung;

import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** A compiled program and the calls that enter it. */
final class Program {
  private final Map<String, byte[]> classes;
  private final Statics statics;
  /** Whether it may read or write the process's standard streams other than through System.in and System.out. */
  final boolean reachesDescriptors;
  private Loader shared;
  private Statics.Reset reset;

  Program(Map<String, byte[]> classes, Statics statics, boolean confined) {
    this.classes = classes;
    this.statics = statics;
    reachesDescriptors = !confined || classes.values().stream().anyMatch(Program::namesDescriptor);
    if (statics.holder != null) classes.compute(statics.holder, (name, bytes) -> Statics.withRenamedInitialiser(bytes));
  }

  private static boolean namesDescriptor(byte[] classFile) {
    return new String(classFile, StandardCharsets.ISO_8859_1).contains("java/io/FileDescriptor");
  }

  void addCalls(Map<String, byte[]> compiled) {
    compiled.forEach(classes::putIfAbsent);
  }

  /** For grading: fresh classes, already loaded so that the test is not charged for it. */
  Call fresh(String callClass) throws ReflectiveOperationException {
    Loader loader = new Loader();
    for (String name : classes.keySet()) loader.loadClass(name);
    return loader.call(callClass);
  }

  /** For screening: the same classes each time, where their state can be put back. It may run the program's code. */
  Call reused(String callClass) throws Throwable {
    if (statics.needsFreshLoader) return new Loader().call(callClass);
    if (shared == null) shared = new Loader();
    if (statics.holder != null) {
      if (reset == null) reset = statics.resetOf(shared.loadClass(statics.holder));
      try {
        reset.run();
      } catch (InvocationTargetException thrown) {
        throw thrown.getCause();
      }
    }
    return shared.call(callClass);
  }

  static boolean defined(Class<?> type) {
    return type.getClassLoader() instanceof Loader;
  }

  private final class Loader extends ClassLoader {
    private final Map<String, Call> calls = new HashMap<>();

    Loader() {
      super(Program.class.getClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      byte[] bytes = classes.get(name);
      if (bytes == null) return getParent().loadClass(name);
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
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

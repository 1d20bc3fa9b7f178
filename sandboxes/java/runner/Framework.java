package rung;

import java.util.List;

/** All that the runner knows of JUnit, which a host need not have and a course may bring. */
public interface Framework {
  String ADAPTER = "rung.JUnitPlatform";

  interface Listener {
    /** Of a test, or of a class or method whose tests could not start. `thrown` is null for a pass. */
    void ended(String id, String name, Throwable thrown);

    void ignored(String id, String name);
  }

  /** The ids of the classes' tests, in the order in which they run. A parameterized method of JUnit 5 has one. */
  List<String> discover(List<String> engines, List<Class<?>> classes) throws ReflectiveOperationException;

  void execute(List<String> ids, Listener listener);
}

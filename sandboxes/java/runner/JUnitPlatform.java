package rung;

import java.lang.annotation.Annotation;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** JUnit 5's launcher, which runs JUnit 4 too. Libraries may load this class anew, so it uses only what is public. */
public final class JUnitPlatform implements Framework, TestExecutionListener {
  private static final Map<String, String> ENGINES = Map.of(
      "jupiter", "org.junit.jupiter.engine.JupiterTestEngine", "vintage", "org.junit.vintage.engine.VintageTestEngine");

  private Launcher launcher;
  private TestPlan plan;
  private Listener listener;

  @Override
  public List<String> discover(List<String> engines, List<Class<?>> classes) throws ReflectiveOperationException {
    // Nothing joins in by being on the class path.
    var config = LauncherConfig.builder()
        .enableTestEngineAutoRegistration(false)
        .enableTestExecutionListenerAutoRegistration(false);
    for (String engine : engines) {
      config.addTestEngines((TestEngine) Class.forName(ENGINES.get(engine)).getConstructor().newInstance());
    }
    launcher = LauncherFactory.create(config.build());
    Stream<Class<?>> selected = classes.stream().filter(JUnitPlatform::standsAlone);
    plan = launcher.discover(request(selected.map(DiscoverySelectors::selectClass)));
    List<String> ids = new ArrayList<>();
    for (TestIdentifier engine : plan.getRoots()) addTests(engine, ids);
    return ids;
  }

  /** A class that only lists others, or is run by the one around it, would give their tests twice. */
  private static boolean standsAlone(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    if (outer == null) return !has(type, "SuiteClasses");
    return type.isMemberClass() && Modifier.isStatic(type.getModifiers()) && !has(outer, "RunWith");
  }

  private static boolean has(Class<?> type, String annotation) {
    for (Annotation each : type.getAnnotations()) if (each.annotationType().getSimpleName().equals(annotation)) return true;
    return false;
  }

  private static LauncherDiscoveryRequest request(Stream<? extends DiscoverySelector> selectors) {
    return LauncherDiscoveryRequestBuilder.request()
        .selectors(selectors.toList())
        .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
        .build();
  }

  private void addTests(TestIdentifier parent, List<String> ids) {
    for (TestIdentifier child : plan.getChildren(parent)) {
      if (child.isTest() || isMethod(child) && plan.getChildren(child).isEmpty()) ids.add(child.getUniqueId());
      else addTests(child, ids);
    }
  }

  private static boolean isMethod(TestIdentifier node) {
    return node.getSource().orElse(null) instanceof MethodSource;
  }

  @Override
  public void execute(List<String> ids, Listener listener) {
    this.listener = listener;
    launcher.execute(request(ids.stream().map(DiscoverySelectors::selectUniqueId)), this);
  }

  @Override
  public void testPlanExecutionStarted(TestPlan started) {
    plan = started;
  }

  @Override
  public void executionSkipped(TestIdentifier node, String reason) {
    listener.ignored(node.getUniqueId(), nameOf(node));
  }

  @Override
  public void executionFinished(TestIdentifier node, TestExecutionResult result) {
    String id = node.getUniqueId();
    switch (result.getStatus()) {
      case ABORTED -> listener.ignored(id, nameOf(node));
      case FAILED -> listener.ended(id, nameOf(node), result.getThrowable().orElseGet(AssertionError::new));
      case SUCCESSFUL -> {
        if (node.isTest()) listener.ended(id, nameOf(node), null);
      }
    }
  }

  /** Its display name. JUnit's own for a method lists the parameters' types, and for one case omits the method. */
  private String nameOf(TestIdentifier node) {
    String name = node.getDisplayName();
    TestIdentifier parent = plan.getParent(node).orElse(null);
    if (parent != null && isMethod(parent)) return nameOf(parent) + " " + name;
    if (!(node.getSource().orElse(null) instanceof MethodSource method)) return name;
    return name.startsWith(method.getMethodName() + "(") && name.endsWith(")") ? method.getMethodName() : name;
  }
}

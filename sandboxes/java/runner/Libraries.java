package rung;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.FileObject;

/** The jars that a course names. They come before Debian's, which the manifest puts on the JVM's own class path. */
final class Libraries extends URLClassLoader {
  /** Where ../jvm.ts mounts them. */
  private static final File FOLDER = new File("/libraries");
  private static final File RUNNER = new File("/w/runner.jar");
  private static final Pattern JUNIT_5 = Pattern.compile("junit-(jupiter|platform|vintage)|opentest4j");
  private static final Pattern JUNIT = Pattern.compile("junit|hamcrest");
  private static final List<File> JARS = jars();

  static final ClassLoader LOADER = JARS.isEmpty() ? Libraries.class.getClassLoader() : new Libraries();

  private Libraries() {
    super(new URL[0], Libraries.class.getClassLoader());
    // Debian's jars link to the course's JUnit only if they too are loaded here, and not from the archive.
    boolean hasJUnit = JARS.stream().anyMatch(jar -> JUNIT.matcher(jar.getName()).find());
    try {
      for (File jar : hasJUnit ? classPath() : JARS) addURL(jar.toURI().toURL());
    } catch (MalformedURLException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** JUnit 5 works only with the launcher of its own version, so without that it is left to Debian's. */
  private static List<File> jars() {
    File[] found = FOLDER.listFiles((folder, name) -> name.endsWith(".jar"));
    if (found == null) return List.of();
    boolean hasLauncher = Stream.of(found).anyMatch(jar -> jar.getName().contains("junit-platform-launcher"));
    return Stream.of(found).filter(jar -> hasLauncher || !JUNIT_5.matcher(jar.getName()).find()).sorted().toList();
  }

  static boolean hold(FileObject classFile) {
    return classFile.getName().startsWith(FOLDER + "/");
  }

  static List<File> classPath() {
    List<File> path = new ArrayList<>(JARS);
    path.add(RUNNER);
    return path;
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) return loaded;
    boolean isShared = name.startsWith("java.") || name.startsWith("rung.") && !name.startsWith(Framework.ADAPTER);
    boolean isHere = !isShared && findResource(name.replace('.', '/') + ".class") != null;
    return isHere ? findClass(name) : getParent().loadClass(name);
  }
}

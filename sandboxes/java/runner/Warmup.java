package rung;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Exercises the compiler on samples before a request arrives, and when the archive of classes is made. */
final class Warmup {
  private static final int CPU_MS = 10_000;

  static void warm(Javac javac, int rounds) throws IOException, InterruptedException {
    String sample = Files.readString(Path.of("/w/Sample.java"));
    for (int round = 0; round < rounds; round++) {
      Job.Mode mode = round % 2 == 0 ? Job.Mode.EXACT : Job.Mode.METERED;
      Compilation compilation = compile(javac, mode, sample);
      if (round == 0) run(compilation, "Sample", null);
    }
  }

  /** Loads the classes that requests are likely to need, rare ones included. */
  static void train(Javac javac) throws IOException, InterruptedException {
    warm(javac, 2);
    String tour = Files.readString(Path.of("/w/Tour.java"));
    run(compile(javac, Job.Mode.TRACED, tour), "Tour", "3 4.5 word\n".getBytes());
    for (String slip : List.of("", "missing", "1 +", "true", "text.size()", "text.charAt(text)", "text - 1")) {
      compile(javac, Job.Mode.EXACT, tour.replace("text.length()", slip));
    }
  }

  private static Compilation compile(Javac javac, Job.Mode mode, String source) {
    Compilation compilation = javac.compile(new Job(mode, List.of(), List.of(source), new int[0]));
    compilation.writeTo(new Reply());
    return compilation;
  }

  private static void run(Compilation compilation, String name, byte[] stdin) throws InterruptedException {
    if (!compilation.succeeded) throw new IllegalStateException(name + " does not compile: " + compilation.errors());
    Grading.run(compilation.program(), new Input(name, new Object[] {"banana", 2}, stdin), CPU_MS, new Reply());
  }
}

package rung;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Exercises the compiler on samples before a request arrives, and when the archive of classes is made. */
final class Warmup {
  private static final int CPU_MS = 10_000;

  static void warm(Javac javac, int rounds) throws IOException, InterruptedException {
    String sample = Files.readString(Path.of("/w/Sample.java"));
    for (int round = 0; round < rounds; round++) {
      Job.Mode mode = round % 2 == 0 ? Job.Mode.EXACT : Job.Mode.METERED;
      Compilation compilation = compile(javac, mode, sample);
      if (round == 0) run(compilation, "Sample", "");
    }
  }

  /** Loads the classes that requests are likely to need, rare ones included. */
  static void train(Javac javac) throws IOException, InterruptedException {
    warm(javac, 2);
    String tour = Files.readString(Path.of("/w/Tour.java"));
    run(compile(javac, Job.Mode.TRACED, tour), "Tour", "3 4.5 word\n");
    for (String slip : List.of("", "missing", "1 +", "true", "text.size()", "text.charAt(text)", "text - 1")) {
      compile(javac, Job.Mode.EXACT, tour.replace("text.length()", slip));
    }
    trainFrameworks(javac);
  }

  /** Does nothing on a host that lacks any of them. */
  private static void trainFrameworks(Javac javac) throws IOException, InterruptedException {
    String sample = Files.readString(Path.of("/w/Sample.java"));
    Program program = compile(javac, Job.Mode.EXACT, sample).program();
    List<String> tests = List.of(Files.readString(Path.of("/w/SampleTest.java")));
    new Linker(javac).addSuite(program, sample, List.of(), tests, 1, new Reply());
    if (program.testClasses.isEmpty()) return;
    Launch launch = new Launch(program, List.of("jupiter", "vintage"), null, Map.of(), CPU_MS);
    while (launch.step(new Reply())) continue;
  }

  private static Compilation compile(Javac javac, Job.Mode mode, String source) {
    Compilation compilation = javac.compile(new Job(mode, List.of(), source, new int[0]));
    compilation.writeTo(new Reply());
    return compilation;
  }

  private static void run(Compilation compilation, String name, String stdin) throws InterruptedException {
    if (!compilation.succeeded) throw new IllegalStateException(name + " does not compile: " + compilation.errors);
    Object[] arguments = {"banana", 2};
    Input input = new Input(name, arguments, Input.Answer.VALUE, stdin.getBytes(), Map.of(), List.of(), false, null);
    Grading.run(compilation.program(), input, CPU_MS, new Reply());
  }
}

package rung;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.lang.reflect.Constructor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Answers requests until it is killed. protocol.ts is the other end. */
final class Main {
  /** Not the standard streams, which belong to whatever a program or the JVM itself may print. */
  private static final int REQUESTS_FD = 3;
  private static final int REPLIES_FD = 4;
  /** Some four times what the runner and its compiler hold. */
  private static final int MAX_KEPT_BYTES = 48 << 20;
  private static final int MAX_HEAP_BYTES = 160 << 20;

  private final Javac javac = new Javac();
  private Linker linker = new Linker(javac);
  private final Map<Integer, Program> programs = new HashMap<>();
  private Launch launch;

  public static void main(String[] args) {
    PrintStream errors = System.err;
    try {
      Main main = new Main();
      Defaults.restore();
      if (args.length > 0) Warmup.train(main.javac);
      else main.serve();
    } catch (Throwable fault) {
      fault.printStackTrace(errors);
      Runtime.getRuntime().halt(1);
    }
  }

  private static FileDescriptor descriptor(int number) throws ReflectiveOperationException {
    Constructor<FileDescriptor> constructor = FileDescriptor.class.getDeclaredConstructor(int.class);
    constructor.setAccessible(true);
    return constructor.newInstance(number);
  }

  private void serve() throws Exception {
    var requests = new DataInputStream(new BufferedInputStream(new FileInputStream(descriptor(REQUESTS_FD))));
    OutputStream replies = new FileOutputStream(descriptor(REPLIES_FD));
    while (true) answer(new Request(requests.readNBytes(requests.readInt()))).sendTo(replies);
  }

  private Reply answer(Request request) throws Exception {
    Reply reply = new Reply();
    String operation = request.text();
    switch (operation) {
      case "warm" -> Warmup.warm(javac, request.number());
      case "forget" -> forget();
      case "place" -> place(request);
      case "compile" -> compile(request, reply);
      case "calls" -> addCalls(programs.get(request.number()), request, reply);
      case "suite" -> addSuite(programs.get(request.number()), request, reply);
      case "launch" -> launch(programs.get(request.number()), request, reply);
      case "step" -> launch.step(reply);
      case "run" -> Grading.run(programs.get(request.number()), Input.read(request), request.number(), reply);
      case "screen" -> new Screening(programs, request).run(reply);
      default -> throw new IllegalArgumentException(operation);
    }
    return reply;
  }

  private void forget() throws Exception {
    programs.clear();
    launch = null;
    javac.forget();
    linker = new Linker(javac);
    Workspace.place(Map.of());
    // A full collection takes longer than most gradings, so it waits until there is much to collect.
    if (longLivedBytes() > MAX_KEPT_BYTES) System.gc();
    // The next student must have nearly the heap that a new JVM has, and one that has grown is slow to shrink.
    boolean hasGrown = Runtime.getRuntime().totalMemory() > MAX_HEAP_BYTES;
    if (hasGrown || longLivedBytes() > MAX_KEPT_BYTES) throw new IllegalStateException("heap in use");
  }

  /** What has survived a collection, or was too large for the young generation. */
  private static long longLivedBytes() {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP && !pool.getName().contains("Eden"))
        .mapToLong(pool -> pool.getUsage().getUsed())
        .sum();
  }

  private void place(Request request) {
    Workspace.place(request.files());
    javac.beside = request.texts();
  }

  private void addCalls(Program program, Request request, Reply reply) {
    Pass.Error.write(linker.addCalls(program, request.text(), request.texts(), request.texts()), reply);
  }

  private void addSuite(Program program, Request request, Reply reply) {
    linker.addSuite(program, request.text(), request.texts(), request.texts(), request.number(), reply);
  }

  private void launch(Program program, Request request, Reply reply) throws InterruptedException {
    List<String> engines = request.texts();
    List<String> wanted = request.number() != 0 ? request.texts() : null;
    launch = new Launch(program, engines, wanted, request.files(), request.number());
    launch.step(reply);
  }

  private void compile(Request request, Reply reply) {
    for (int released : request.numbers()) programs.remove(released);
    int handle = request.number();
    Compilation compilation = javac.compile(Job.read(request));
    if (compilation.succeeded) programs.put(handle, compilation.program());
    compilation.writeTo(reply);
  }
}

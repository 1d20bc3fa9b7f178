package rung;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Answers requests until it is killed. protocol.ts is the other end. */
final class Main {
  /** Not the standard streams, which belong to whatever a program or the JVM itself may print. */
  private static final int REQUESTS_FD = 3;
  private static final int REPLIES_FD = 4;

  private final Javac javac = new Javac();
  private final Map<Integer, Program> programs = new HashMap<>();

  public static void main(String[] args) {
    PrintStream errors = System.err;
    try {
      Main main = new Main();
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
      case "place" -> place(request.texts(), request.texts());
      case "compile" -> compile(request, reply);
      case "run" -> Grading.run(programs.get(request.number()), Input.read(request), request.number(), reply);
      case "screen" -> new Screening(programs, request).run(reply);
      default -> throw new IllegalArgumentException(operation);
    }
    return reply;
  }

  private void place(List<String> names, List<String> texts) throws IOException {
    for (int i = 0; i < names.size(); i++) {
      Files.write(Path.of(names.get(i)), texts.get(i).getBytes()).toFile().setReadOnly();
      if (names.get(i).endsWith(".java")) javac.beside.add(texts.get(i));
    }
  }

  private void compile(Request request, Reply reply) {
    for (int released : request.numbers()) programs.remove(released);
    int handle = request.number();
    Compilation compilation = javac.compile(Job.read(request));
    if (compilation.succeeded) {
      Program known = programs.get(handle);
      if (known == null) programs.put(handle, compilation.program());
      else known.addCalls(compilation.classes);
    }
    compilation.writeTo(reply);
  }
}

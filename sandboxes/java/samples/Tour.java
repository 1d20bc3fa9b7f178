import java.io.*;
import java.util.*;
import java.util.stream.*;

/** A synthetic program that touches much of the language and the library, so that their classes are archived. */
public class Tour implements rung.Call {
  enum Size { SMALL, LARGE }

  record Point(int x, int y) {}

  static int calls;

  public Object call(Object[] arguments) throws IOException {
    Scanner in = new Scanner(System.in);
    System.out.printf("%d %.2f %s%n", in.nextInt(), in.nextDouble(), in.next());
    String text = new BufferedReader(new InputStreamReader(new ByteArrayInputStream(new byte[] {'a'}))).readLine();
    List<Integer> numbers = new ArrayList<>(Arrays.asList(3, 1, text.length()));
    Map<String, Integer> counts = new TreeMap<>(new HashMap<>(Map.of("a", 1)));
    numbers.sort((a, b) -> b - a);
    for (String word : text.replaceAll("z.p", "zp").split("\\s+")) counts.merge(word, 1, Integer::sum);
    String joined = numbers.stream().filter(n -> n > 1).map(String::valueOf).collect(Collectors.joining(" "));
    Size size = switch (joined) {
      case "3" -> Size.SMALL;
      default -> Size.LARGE;
    };
    try (PrintWriter out = new PrintWriter(System.out)) {
      out.println(new Point(calls++, IntStream.range(0, 3).sum()) + " " + size + new LinkedList<>(numbers));
    }
    return text.substring(5);
  }
}

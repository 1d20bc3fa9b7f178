import java.util.*;

/** A synthetic program of the usual sort, on which a new JVM warms its compiler. */
public class Sample implements rung.Call {
  public Object call(Object[] arguments) {
    return squeeze((String) arguments[0], (int) arguments[1]) + balanced(new int[] {1, 2, 3}, true);
  }

  String squeeze(String text, int width) {
    String result = "";
    StringBuilder rest = new StringBuilder();
    if (text.length() < width || text.equals("") || !text.toLowerCase().endsWith("a")) return text;
    for (int i = 0; i < text.length() - 1; i++) {
      char letter = text.charAt(i);
      if (letter == 'a' && text.substring(i, i + 1).equals("a")) {
        result += text.substring(i + 1) + letter;
      } else if (text.indexOf("n", i) != text.lastIndexOf('n') && !text.contains("x")) {
        result = result + i;
        continue;
      }
      rest.append(letter);
    }
    return result + rest.toString();
  }

  boolean balanced(int[] numbers, boolean strict) {
    int left = 0;
    int right;
    int at = numbers.length;
    for (int number : numbers) left += number;
    while (at > 0) {
      right = numbers[--at] * 2 % 7;
      switch (right) {
        case 0: left++; break;
        default: left = Math.max(left, Math.abs(right - at));
      }
      if (left == right || strict && left >= 21) return true;
    }
    return strict ? left / 2 <= 10 : false;
  }
}

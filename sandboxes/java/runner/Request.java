package rung;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads 32-bit numbers and UTF-16 text, in which offsets mean the same as they do in Node. */
final class Request {
  private final ByteBuffer bytes;

  Request(byte[] payload) {
    bytes = ByteBuffer.wrap(payload).order(ByteOrder.LITTLE_ENDIAN);
  }

  int number() {
    return bytes.getInt();
  }

  int[] numbers() {
    int[] numbers = new int[number()];
    for (int i = 0; i < numbers.length; i++) numbers[i] = number();
    return numbers;
  }

  String text() {
    char[] chars = new char[number()];
    bytes.asCharBuffer().get(chars);
    bytes.position(bytes.position() + chars.length * Character.BYTES);
    return new String(chars);
  }

  List<String> texts() {
    List<String> texts = new ArrayList<>();
    for (int left = number(); left > 0; left--) texts.add(text());
    return texts;
  }

  /** Texts by their names, in order. */
  Map<String, String> files() {
    Map<String, String> files = new LinkedHashMap<>();
    for (int left = number(); left > 0; left--) files.put(text(), text());
    return files;
  }
}

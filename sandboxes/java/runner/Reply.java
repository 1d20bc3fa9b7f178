package rung;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collection;

/** Builds one frame, in the encoding that Request reads. */
final class Reply {
  private ByteBuffer bytes = ByteBuffer.allocate(1024).order(ByteOrder.LITTLE_ENDIAN).position(Integer.BYTES);

  private ByteBuffer room(int size) {
    if (bytes.remaining() < size) {
      bytes = ByteBuffer.allocate(bytes.capacity() * 2 + size).order(ByteOrder.LITTLE_ENDIAN).put(bytes.flip());
    }
    return bytes;
  }

  Reply number(int number) {
    room(Integer.BYTES).putInt(number);
    return this;
  }

  Reply flag(boolean flag) {
    return number(flag ? 1 : 0);
  }

  Reply numbers(Collection<Integer> numbers) {
    number(numbers.size());
    for (int number : numbers) number(number);
    return this;
  }

  Reply numbers(int[] numbers, int count) {
    number(count);
    room(count * Integer.BYTES).asIntBuffer().put(numbers, 0, count);
    bytes.position(bytes.position() + count * Integer.BYTES);
    return this;
  }

  Reply text(String text) {
    number(text.length());
    room(text.length() * Character.BYTES).asCharBuffer().put(text.toCharArray());
    bytes.position(bytes.position() + text.length() * Character.BYTES);
    return this;
  }

  Reply texts(Collection<String> texts) {
    number(texts.size());
    for (String text : texts) text(text);
    return this;
  }

  void sendTo(OutputStream stream) throws IOException {
    bytes.order(ByteOrder.BIG_ENDIAN).putInt(0, bytes.position() - Integer.BYTES);
    stream.write(bytes.array(), 0, bytes.position());
  }
}

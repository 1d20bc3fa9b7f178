import static org.assertj.core.api.Assertions.*;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Synthetic tests, some of which fail, so that the frameworks' classes are archived. */
public class SampleTest {
  private Sample sample;

  @BeforeEach
  void start() {
    sample = new Sample();
  }

  @Test
  @DisplayName("values")
  void values() {
    assertThat(sample.squeeze("", 1)).isEmpty();
    assertThat(sample.balanced(new int[] {}, true)).isTrue();
    assertThat(1).isEqualTo(1);
    assertThat(1L).isEqualTo(1L);
    assertThat(0.5).isCloseTo(0.5, within(0.1));
    assertThat(new int[] {1}).containsExactly(1);
    assertThat(Map.of(1, 2)).containsEntry(1, 2);
    assertThat(Optional.of(sample)).isPresent();
    assertThat(List.of(1, 2)).containsExactlyInAnyOrder(2, 1).containsExactly(2, 1);
  }

  @Test
  void exceptions() {
    assertThrows(NullPointerException.class, () -> sample.squeeze(null, 1));
    assertThatExceptionOfType(NullPointerException.class).isThrownBy(() -> sample.squeeze(null, 1)).withMessage("");
  }

  @Nested
  class Rows {
    @ParameterizedTest
    @CsvSource({"a, 1", "banana, 2"})
    void rows(String text, int width) {
      assertAll(() -> assertEquals(text, sample.squeeze(text, width)));
    }
  }

  public static class Older {
    @org.junit.Test(timeout = 10_000)
    public void matches() {
      org.hamcrest.MatcherAssert.assertThat(1, org.hamcrest.CoreMatchers.is(1));
      org.junit.Assert.assertEquals("a", "b");
    }
  }
}

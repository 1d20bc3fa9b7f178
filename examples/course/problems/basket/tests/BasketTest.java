import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class BasketTest {
    private final Basket basket = new Basket();

    @Test
    void countsEveryItem() {
        basket.add(new Item("tea", 250), 2);
        basket.add(new Item("jam", 300), 1);
        assertEquals(3, basket.count());
    }

    @Test
    void aSmallOrderPaysForDelivery() {
        basket.add(new Item("tea", 250), 2);
        assertEquals(900, basket.total());
    }

    @Test
    void deliveryIsFreeFromTheLimit() {
        basket.add(new Item("pot", 1500), 2);
        assertEquals(3000, basket.total());
    }

    @Test
    void refusesAQuantityOfZero() {
        assertThrows(IllegalArgumentException.class, () -> basket.add(new Item("tea", 250), 0));
    }

    @Test
    void anEmptyBasketCostsNothing() {
        assertEquals(0, basket.total());
    }
}

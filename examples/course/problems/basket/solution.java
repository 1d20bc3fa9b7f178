public class Basket {
    private static final int DELIVERY = 400;
    private static final int FREE_FROM = 3000;

    private int count;
    private int cents;

    public void add(Item item, int quantity) {
        if (quantity < 1) {
            throw new IllegalArgumentException("the quantity must be at least 1");
        }
        count += quantity;
        cents += quantity * item.getCents();
    }

    public int count() {
        return count;
    }

    public int total() {
        return count == 0 || cents >= FREE_FROM ? cents : cents + DELIVERY;
    }
}

public class Basket {
    public void add(Item item, int quantity) {
        throw new UnsupportedOperationException("Write add");
    }

    public int count() {
        throw new UnsupportedOperationException("Write count");
    }

    public int total() {
        throw new UnsupportedOperationException("Write total");
    }
}

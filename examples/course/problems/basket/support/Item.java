public class Item {
    private final String name;
    private final int cents;

    public Item(String name, int cents) {
        this.name = name;
        this.cents = cents;
    }

    public String getName() {
        return name;
    }

    public int getCents() {
        return cents;
    }
}

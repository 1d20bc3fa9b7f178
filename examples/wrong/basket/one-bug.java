import java.util.ArrayList;

public class Basket {
    private ArrayList<Item> items = new ArrayList<>();

    public void add(Item item, int quantity) {
        if (quantity <= 0) {
            throw new IllegalArgumentException("too few");
        }
        for (int i = 0; i < quantity; i++) {
            items.add(item);
        }
    }

    public int count() {
        return items.size();
    }

    public int total() {
        int sum = 0;
        for (Item item : items) {
            sum += item.getCents();
        }
        if (items.size() > 0 && sum <= 3000) {
            sum += 400;
        }
        return sum;
    }
}

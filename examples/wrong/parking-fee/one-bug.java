import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int cars = input.nextInt();
        for (int car = 1; car <= cars; car++) {
            int stay = input.nextInt();
            int cost = 0;
            if (stay >= 15) {
                cost = (stay + 59) / 60 * 3;
            }
            if (cost > 20) {
                cost = 20;
            }
            System.out.println("Car " + car + ": " + cost);
        }
    }
}

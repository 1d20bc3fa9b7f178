import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        for (int i = 1; i <= n; i++) {
            int minutes = in.nextInt();
            int hours = (minutes + 59) / 60;
            int fee = Math.min(20, hours * 3);
            if (minutes <= 15) {
                fee = 0;
            }
            System.out.println("Car " + i + ": " + fee);
        }
    }
}

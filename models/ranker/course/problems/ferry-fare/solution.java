public int ferryFare(int age, boolean bike, boolean peak) {
    if (age < 5) {
        return 0;
    }
    int fare = 9;
    if (age <= 17 || age >= 65) {
        fare = 4;
    } else if (peak) {
        fare = 12;
    }
    if (bike) {
        fare += 2;
    }
    return fare;
}

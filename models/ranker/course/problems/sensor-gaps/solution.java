public int[] fillGaps(int[] readings) {
    int[] filled = new int[readings.length];
    int last = 0;
    for (int i = 0; i < readings.length; i++) {
        if (readings[i] != -1) {
            last = readings[i];
        }
        filled[i] = last;
    }
    return filled;
}

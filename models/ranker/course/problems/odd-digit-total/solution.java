public int oddDigitTotal(int n) {
    if (n < 0) {
        return oddDigitTotal(-n);
    }
    if (n == 0) {
        return 0;
    }
    int digit = n % 10;
    return (digit % 2 == 1 ? digit : 0) + oddDigitTotal(n / 10);
}

public int diceScore(int a, int b, int c) {
    if (a == b && b == c) {
        return 50;
    }
    if (a == b || a == c) {
        return 10 + 2 * a;
    }
    if (b == c) {
        return 10 + 2 * b;
    }
    return Math.max(a, Math.max(b, c));
}

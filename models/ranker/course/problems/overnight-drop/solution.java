public int biggestDrop(int[] levels) {
    int best = 0;
    for (int i = 1; i < levels.length; i++) {
        best = Math.max(best, levels[i - 1] - levels[i]);
    }
    return best;
}

int longest_streak(const vector<int>& steps, int goal) {
    int best = 0, current = 0;
    for (int day : steps) {
        if (day >= goal) {
            current++;
        } else {
            current = 0;
        }
        best = max(best, current);
    }
    return best;
}

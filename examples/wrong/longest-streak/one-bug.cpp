int longest_streak(const vector<int>& steps, int goal) {
    int record = 0;
    int streak = 0;
    for (size_t day = 0; day < steps.size(); day++) {
        if (steps[day] >= goal) {
            streak++;
            if (streak > record) {
                record = streak;
            }
        } else {
            streak = 0;
        }
    }
    return streak;
}

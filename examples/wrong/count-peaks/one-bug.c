int count_peaks(const int heights[], int n) {
    int found = 0;
    for (int pos = 1; pos < n - 1; pos++) {
        int here = heights[pos];
        if (here > heights[pos - 1] && here >= heights[pos + 1]) {
            found++;
        }
    }
    return found;
}

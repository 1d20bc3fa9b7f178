int count_peaks(const int heights[], int n) {
    int peaks = 0;
    for (int i = 1; i < n - 1; i++) {
        if (heights[i] > heights[i - 1] && heights[i] > heights[i + 1]) {
            peaks++;
        }
    }
    return peaks;
}

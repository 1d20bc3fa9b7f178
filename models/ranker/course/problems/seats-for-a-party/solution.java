public int rowsWithRoom(int[][] seats, int party) {
    int rows = 0;
    for (int[] row : seats) {
        int free = 0;
        for (int seat : row) {
            if (seat == 0) {
                free++;
            }
        }
        if (free >= party) {
            rows++;
        }
    }
    return rows;
}

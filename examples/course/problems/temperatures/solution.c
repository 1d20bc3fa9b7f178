#include <stdio.h>

int main(void) {
    int n, lowest = 0, highest = 0, freezing = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        int t;
        scanf("%d", &t);
        if (i == 0 || t < lowest) lowest = t;
        if (i == 0 || t > highest) highest = t;
        if (t <= 0) freezing++;
    }
    printf("Lowest: %d\nHighest: %d\nFreezing days: %d\n", lowest, highest, freezing);
    return 0;
}

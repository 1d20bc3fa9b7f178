#include <stdio.h>

int main(void) {
    int days, temps[100];
    scanf("%d", &days);
    for (int d = 0; d < days; d++) {
        scanf("%d", &temps[d]);
    }

    int coldest = temps[0];
    int warmest = temps[0];
    int frosty = 0
    for (int d = 0; d < days; d++) {
        if (temps[d] < coldest) {
            coldest = temps[d];
        }
        if (temps[d] > warmest) {
            warmest = temps[d];
        }
        if (temps[d] <= 0) {
            frosty++;
        }
    }

    printf("Lowest: %d\n", coldest);
    printf("Highest: %d\n", warmest);
    printf("Freezing days: %d\n", frosty);
    return 0;
}

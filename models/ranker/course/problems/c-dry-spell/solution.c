#include <stdio.h>

int main(void) {
    int days, limit, run = 0, best = 0, last = 0;
    scanf("%d %d", &days, &limit);
    for (int day = 1; day <= days; day++) {
        int rain;
        scanf("%d", &rain);
        run = rain < limit ? run + 1 : 0;
        if (run > best) {
            best = run;
            last = day;
        }
    }
    if (best == 0)
        printf("No dry days\n");
    else
        printf("Length %d, days %d to %d\n", best, last - best + 1, last);
    return 0;
}

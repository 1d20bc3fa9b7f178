#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char name[21];
    int total;
    int best;
} Driver;

/* Reads one driver, and says whether they finished. */
int read_driver(Driver *driver, int laps) {
    int finished = 1;
    scanf("%20s", driver->name);
    driver->total = 0;
    for (int lap = 0; lap < laps; lap++) {
        int time;
        scanf("%d", &time);
        if (time == 0)
            finished = 0;
        if (lap == 0 || time < driver->best)
            driver->best = time;
        driver->total += time;
    }
    return finished;
}

int compare(const void *left, const void *right) {
    const Driver *a = left, *b = right;
    if (a->total != b->total)
        return a->total - b->total;
    return strcmp(a->name, b->name);
}

int main(void) {
    Driver drivers[20];
    int n, laps, count = 0, place = 1;
    scanf("%d %d", &n, &laps);
    for (int i = 0; i < n; i++)
        if (read_driver(&drivers[count], laps))
            count++;
    qsort(drivers, count, sizeof(Driver), compare);
    for (int i = 0; i < count; i++) {
        Driver d = drivers[i];
        if (i > 0 && d.total != drivers[i - 1].total)
            place = i + 1;
        printf("%d. %s %d:%02d (best %d)\n", place, d.name, d.total / 60, d.total % 60, d.best);
    }
    printf("Did not finish: %d\n", n - count);
    return 0;
}

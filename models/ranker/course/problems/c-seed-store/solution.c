#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char name[11];
    int count;
} Seed;

int find(const Seed seeds[], int size, const char *name) {
    for (int i = 0; i < size; i++)
        if (strcmp(seeds[i].name, name) == 0)
            return i;
    return -1;
}

int by_name(const void *a, const void *b) {
    return strcmp(((const Seed *)a)->name, ((const Seed *)b)->name);
}

void report(Seed seeds[], int size) {
    int total = 0;
    qsort(seeds, size, sizeof(Seed), by_name);
    for (int i = 0; i < size; i++) {
        if (seeds[i].count > 0)
            printf("%-10s%4d\n", seeds[i].name, seeds[i].count);
        total += seeds[i].count;
    }
    printf("Packets: %d\n", total);
}

int main(void) {
    Seed seeds[100];
    int n, size = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        char sign;
        Seed seed;
        scanf(" %c %10s %d", &sign, seed.name, &seed.count);
        int at = find(seeds, size, seed.name);
        if (sign == '+') {
            if (at < 0)
                seeds[size++] = seed;
            else
                seeds[at].count += seed.count;
        } else if (at < 0) {
            printf("unknown %s\n", seed.name);
        } else if (seeds[at].count < seed.count) {
            printf("only %d %s\n", seeds[at].count, seed.name);
        } else {
            seeds[at].count -= seed.count;
        }
    }
    report(seeds, size);
    return 0;
}

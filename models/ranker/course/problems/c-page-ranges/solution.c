#include <stdio.h>

int main(void) {
    int n, pages[100];
    scanf("%d", &n);
    for (int i = 0; i < n; i++)
        scanf("%d", &pages[i]);
    if (n == 0)
        printf("none");
    for (int i = 0; i < n; i++) {
        int first = i;
        while (i + 1 < n && pages[i + 1] == pages[i] + 1)
            i++;
        if (first > 0)
            printf(", ");
        printf("%d", pages[first]);
        if (i > first)
            printf("-%d", pages[i]);
    }
    printf("\n");
    return 0;
}

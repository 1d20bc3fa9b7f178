#include <stdio.h>

void sort_descending(int marks[], int n) {
    for (int i = 1; i < n; i++) {
        int mark = marks[i], j = i;
        while (j > 0 && marks[j - 1] < mark) {
            marks[j] = marks[j - 1];
            j--;
        }
        marks[j] = mark;
    }
}

int main(void) {
    int n, k, marks[50], sum = 0;
    scanf("%d %d", &n, &k);
    for (int i = 0; i < n; i++)
        scanf("%d", &marks[i]);
    if (n <= 2 * k) {
        printf("No marks left\n");
        return 0;
    }
    sort_descending(marks, n);
    for (int i = k; i < n - k; i++) {
        if (i > k)
            printf(" + ");
        printf("%d", marks[i]);
        sum += marks[i];
    }
    printf("\nMean: %.2f\n", (double)sum / (n - 2 * k));
    return 0;
}

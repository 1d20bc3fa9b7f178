#include <stdio.h>

int main(void) {
    int h1, m1, h2, m2;
    scanf("%d:%d %d:%d", &h1, &m1, &h2, &m2);
    int stay = (h2 * 60 + m2) - (h1 * 60 + m1);
    if (stay < 0)
        stay += 24 * 60;
    int fee = 0;
    if (stay > 15)
        fee = (stay + 59) / 60 * 3;
    if (fee > 20)
        fee = 20;
    printf("Stay: %d:%02d\n", stay / 60, stay % 60);
    printf("Fee: %d\n", fee);
    return 0;
}

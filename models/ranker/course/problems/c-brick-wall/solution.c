#include <stdio.h>

int main(void) {
    int height, width, k, joints = 0;
    scanf("%d %d %d", &height, &width, &k);
    for (int row = 0; row < height; row++) {
        int shift = row % 2 == 0 ? 0 : k / 2;
        for (int col = 0; col < width; col++) {
            if (col % k == shift) {
                putchar('|');
                joints++;
            } else {
                putchar('_');
            }
        }
        putchar('\n');
    }
    printf("Joints: %d\n", joints);
    return 0;
}

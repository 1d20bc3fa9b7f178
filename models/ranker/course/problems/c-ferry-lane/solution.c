#include <stdio.h>
#include <string.h>

typedef struct {
    int id;
    int length;
} Car;

typedef struct {
    Car cars[100];
    int count;
    int space;
} Lane;

void drive_in(Lane *lane, Car car) {
    if (car.length > lane->space) {
        printf("%d does not fit\n", car.id);
        return;
    }
    lane->cars[lane->count++] = car;
    lane->space -= car.length;
}

void drive_out(Lane *lane) {
    if (lane->count == 0) {
        printf("empty\n");
        return;
    }
    Car car = lane->cars[--lane->count];
    lane->space += car.length;
    printf("%d leaves\n", car.id);
}

void find(const Lane *lane, int id) {
    for (int i = 0; i < lane->count; i++) {
        if (lane->cars[i].id == id) {
            printf("%d is behind %d\n", id, lane->count - 1 - i);
            return;
        }
    }
    printf("%d is not aboard\n", id);
}

int main(void) {
    Lane lane = {0};
    char command[10];
    Car car;
    scanf("%d", &lane.space);
    while (scanf("%9s", command) == 1) {
        if (strcmp(command, "in") == 0) {
            scanf("%d %d", &car.id, &car.length);
            drive_in(&lane, car);
        } else if (strcmp(command, "out") == 0) {
            drive_out(&lane);
        } else {
            scanf("%d", &car.id);
            find(&lane, car.id);
        }
    }
    printf("Aboard:");
    for (int i = lane.count - 1; i >= 0; i--)
        printf(" %d", lane.cars[i].id);
    printf("\nFree: %d\n", lane.space);
    return 0;
}

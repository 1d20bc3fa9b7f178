#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Animal {
    char name[21];
    int urgency;
    struct Animal *next;
} Animal;

void join(Animal **link, const char *name, int urgency) {
    while (*link != NULL && (*link)->urgency >= urgency)
        link = &(*link)->next;
    Animal *animal = malloc(sizeof(Animal));
    strcpy(animal->name, name);
    animal->urgency = urgency;
    animal->next = *link;
    *link = animal;
}

void drop(Animal **link) {
    Animal *animal = *link;
    *link = animal->next;
    free(animal);
}

void leave(Animal **link, const char *name) {
    while (*link != NULL && strcmp((*link)->name, name) != 0)
        link = &(*link)->next;
    if (*link == NULL)
        printf("%s is not here\n", name);
    else
        drop(link);
}

void print(const Animal *animal) {
    for (; animal != NULL; animal = animal->next) {
        printf("%s(%d)", animal->name, animal->urgency);
        if (animal->next != NULL)
            printf(" -> ");
    }
    printf("\n");
}

int main(void) {
    Animal *head = NULL;
    char command, name[21];
    int urgency;
    while (scanf(" %c", &command) == 1) {
        if (command == 'A') {
            scanf("%20s %d", name, &urgency);
            join(&head, name, urgency);
        } else if (command == 'L') {
            scanf("%20s", name);
            leave(&head, name);
        } else if (head == NULL) {
            printf("Nobody\n");
        } else if (command == 'N') {
            printf("Next: %s\n", head->name);
            drop(&head);
        } else {
            print(head);
        }
    }
    while (head != NULL)
        drop(&head);
    return 0;
}

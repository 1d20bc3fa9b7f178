#include <ctype.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    char line[100];
    int digits = 0;
    fgets(line, sizeof line, stdin);
    line[strcspn(line, "\n")] = '\0';
    for (int i = strlen(line) - 1; i >= 0; i--) {
        if (isdigit(line[i])) {
            digits++;
            if (digits > 4)
                line[i] = '*';
        }
    }
    if (digits <= 4)
        printf("too short\n");
    else
        printf("%s\n", line);
    return 0;
}

#include <ctype.h>
#include <stdio.h>

int unit_seconds(char unit) {
    switch (unit) {
    case 'h':
        return 3600;
    case 'm':
        return 60;
    case 's':
        return 1;
    default:
        return 0;
    }
}

/* The word's length in seconds, or -1 if it is invalid. */
int parse(const char *word) {
    int seconds = 0, previous = 3601, i = 0;
    while (word[i] != '\0') {
        if (!isdigit(word[i]))
            return -1;
        int number = 0;
        while (isdigit(word[i])) {
            number = number * 10 + (word[i] - '0');
            i++;
        }
        int unit = unit_seconds(word[i]);
        if (unit == 0 || unit >= previous)
            return -1;
        seconds += number * unit;
        previous = unit;
        i++;
    }
    return seconds;
}

int main(void) {
    char word[31];
    int total = 0, invalid = 0;
    while (scanf("%30s", word) == 1) {
        int seconds = parse(word);
        if (seconds < 0) {
            printf("%s is invalid\n", word);
            invalid++;
        } else {
            printf("%s = %d s\n", word, seconds);
            total += seconds;
        }
    }
    printf("Total: %d:%02d:%02d\n", total / 3600, total / 60 % 60, total % 60);
    printf("Invalid: %d\n", invalid);
    return 0;
}

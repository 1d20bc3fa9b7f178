#include <ctype.h>
#include <stdio.h>

int main(void) {
    int c, start = 1, changed = 0;
    while ((c = getchar()) != EOF) {
        int out = c;
        if (isalpha(c)) {
            out = start ? toupper(c) : tolower(c);
            start = 0;
        } else if (c == '.' || c == '!' || c == '?') {
            start = 1;
        }
        if (out != c)
            changed++;
        putchar(out);
    }
    printf("Changed: %d\n", changed);
    return 0;
}

/** Synthetic programs with the shapes that make editing hard: bare bodies, chains, comments, odd layout. */
import type { Language } from '../../../../sandboxes/sandbox.js';

export const AWKWARD: Record<Language, string> = {
  c: `#include <stdio.h>
#define LIMIT 10 /* at most */

int twice(int x) { return 2 * x; }

int main()
{
	int i, n, sum = 0; /* the total */
	scanf("%d", &n);
	for (i = 0; i < n && i < LIMIT; i++)
		if (i % 2 == 0) sum += twice(i);
		else if (i > 4)
			sum--; /* é, a penalty */
		else {
			printf("%d ", i);
		}
	do { n--; } while (n > 0);
	switch (sum) {
		case 0: putchar('z'); break;
		default: printf("%d\\n", sum);
	}
	return 0;
}
`,
  cpp: `#include <iostream>
#include <vector>
using namespace std;

int main() {
  vector<int> values;
  int value;
  while (cin >> value) values.push_back(value); // read all
  int best = 0;
  for (int each : values) {
    if (each > best) best = each;
  }
  cout << "best " << best << endl;
}
`,
  java: `public int score(int[] marks, String name)
{
    int total = 0; // so far
    for (int i = 0; i < marks.length; i++)
        if (marks[i] > 50) total += marks[i];
    for (int mark : marks) {
        if (mark == 0) { continue; }
        else if (name.equals("x") || mark < 0)
        {
            return -1;
        }
        total--;
    }
    return total;
}`,
  python: `import math

def score(marks, limit):
    total = 0  # so far
    for mark in marks:
        if mark > limit: total += mark
        elif mark < 0:
            # never expected
            return -1
        elif mark == 0:
            continue
        else:
            while total > 9:
                total -= 1
    return total

print(f"{score([1, 2], 1)} points")
`,
};

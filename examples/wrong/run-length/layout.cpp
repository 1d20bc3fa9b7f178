#include <iostream>
#include <string>
using namespace std;

int main() {
    string text;
    cin >> text;
    int run = 1;
    for (size_t k = 1; k < text.length(); k++) {
        if (text[k] == text[k - 1]) {
            run++;
        } else {
            cout << run << text[k - 1] << ", ";
            run = 1;
        }
    }
    cout << run << text[text.length() - 1] << endl;
    return 0;
}

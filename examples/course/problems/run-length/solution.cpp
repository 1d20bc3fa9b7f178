#include <iostream>
#include <string>

int main() {
    std::string word;
    std::cin >> word;
    int length = 1;
    for (size_t i = 1; i < word.size(); i++) {
        if (word[i] == word[i - 1]) {
            length++;
        } else {
            std::cout << length << word[i - 1] << " ";
            length = 1;
        }
    }
    std::cout << length << word.back() << "\n";
    return 0;
}

#include <iomanip>
#include <iostream>
#include <map>
#include <string>

int main() {
    int n, total = 0;
    std::map<std::string, int> paid;
    std::cin >> n;
    for (int i = 0; i < n; i++) {
        std::string name;
        int amount;
        std::cin >> name >> amount;
        paid[name] += amount;
        total += amount;
    }
    double share = static_cast<double>(total) / paid.size();
    std::cout << std::fixed << std::setprecision(2);
    for (const auto &person : paid) {
        if (person.second > share)
            std::cout << person.first << " gets " << person.second - share << "\n";
        else if (person.second < share)
            std::cout << person.first << " owes " << share - person.second << "\n";
        else
            std::cout << person.first << " is even\n";
    }
    return 0;
}

#include <iostream>
#include <string>
#include <vector>

int main() {
    int rows, seats, k;
    std::cin >> rows >> seats >> k;
    std::vector<std::string> plan(rows);
    for (std::string &row : plan)
        std::cin >> row;
    for (int r = 0; r < rows; r++) {
        std::size_t at = plan[r].find(std::string(k, '.'));
        if (at == std::string::npos)
            continue;
        plan[r].replace(at, k, k, 'o');
        std::cout << "Row " << static_cast<char>('A' + r) << ", seat " << at + 1 << "\n";
        for (const std::string &row : plan)
            std::cout << row << "\n";
        return 0;
    }
    std::cout << "Sorry\n";
    return 0;
}

#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<std::pair<int, int>> bookings(n);
    for (auto &booking : bookings)
        std::cin >> booking.first >> booking.second;
    // Closing time ends the last free stretch.
    bookings.push_back({20, 20});
    std::sort(bookings.begin(), bookings.end());
    int now = 8, hours = 0;
    for (const auto &booking : bookings) {
        if (booking.first > now) {
            std::cout << now << "-" << booking.first << "\n";
            hours += booking.first - now;
        }
        now = std::max(now, booking.second);
    }
    if (hours == 0)
        std::cout << "Fully booked\n";
    else
        std::cout << "Free hours: " << hours << "\n";
    return 0;
}

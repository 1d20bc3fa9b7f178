title: The longest streak
language: cpp
calls:
  - { call: "longest_streak({5, 9, 8, 2, 7}, 6)", expect: "2", public: true }
  - { call: "longest_streak({1, 4, 4, 4}, 4)", expect: "3", public: true }
  - { call: "longest_streak({8, 9, 1}, 5)", expect: "2", public: true }
  - { call: "longest_streak({}, 3)", expect: "0" }
  - { call: "longest_streak({1, 2, 3}, 10)", expect: "0" }
  - { call: "longest_streak({7, 1, 7, 7, 1, 7, 7, 7}, 6)", expect: "3" }
  - { call: "longest_streak({6}, 6)", expect: "1" }

title: The second largest
language: python
aliases: [runner-up]
forbid: [sorted, sort]
calls:
  - { call: "second_largest([4, 9, 7])", expect: "7", public: true }
  - { call: "second_largest([5, 5])", expect: "None", public: true }
  - { call: "second_largest([3, 8])", expect: "3", public: true }
  - { call: "second_largest([])", expect: "None" }
  - { call: "second_largest([6, 2, 6, 2])", expect: "2" }
  - { call: "second_largest([-4, -1, -7, -2])", expect: "-2" }
  - { call: "second_largest([10, 30, 20, 30, 5])", expect: "20" }

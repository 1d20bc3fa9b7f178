title: Trips of a van
language: python
calls:
  - { call: "van_trips([4, 4, 4], 10)", expect: "2", public: true }
  - { call: "van_trips([5, 5], 10)", expect: "1", public: true }
  - { call: "van_trips([6, 6, 6], 10)", expect: "3", public: true }
  - { call: "van_trips([], 5)", expect: "0", public: true }
  - { call: "van_trips([3], 3)", expect: "1" }
  - { call: "van_trips([2, 9, 2, 8, 1], 10)", expect: "4" }
  - { call: "van_trips([1, 1, 1, 1, 1, 1, 1], 2)", expect: "4" }
  - { call: "van_trips([7, 2, 5, 1, 1], 9)", expect: "2" }

title: Counting peaks
language: c
calls:
  - { call: "count_peaks((int[]){1, 3, 2, 5, 4}, 5)", expect: "2", public: true }
  - { call: "count_peaks((int[]){1, 2, 3, 4}, 4)", expect: "0", public: true }
  - { call: "count_peaks((int[]){2, 6, 6, 1, 0}, 5)", expect: "0", public: true }
  - { call: "count_peaks((int[]){7}, 1)", expect: "0" }
  - { call: "count_peaks((int[]){0, 9, 0}, 3)", expect: "1" }
  - { call: "count_peaks((int[]){5, 1, 4, 2, 8, 3, 3}, 7)", expect: "2" }
  - { call: "count_peaks((int[]){4, 4, 4, 4}, 4)", expect: "0" }

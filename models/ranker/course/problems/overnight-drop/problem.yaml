title: The biggest overnight drop
language: java
calls:
  - { call: "biggestDrop(new int[] {5, 9, 4, 3})", expect: "5", public: true }
  - { call: "biggestDrop(new int[] {1, 2, 8})", expect: "0", public: true }
  - { call: "biggestDrop(new int[] {9, 7, 6, 1})", expect: "5", public: true }
  - { call: "biggestDrop(new int[] {})", expect: "0", public: true }
  - { call: "biggestDrop(new int[] {4})", expect: "0" }
  - { call: "biggestDrop(new int[] {10, 2, 3, 1})", expect: "8" }
  - { call: "biggestDrop(new int[] {3, 20, 18, 18})", expect: "2" }
  - { call: "biggestDrop(new int[] {-1, -6, 0, -2})", expect: "5" }

title: Filling a sensor's gaps
language: java
calls:
  - { call: "fillGaps(new int[] {3, -1, 5})", expect: "new int[] {3, 3, 5}", public: true }
  - { call: "fillGaps(new int[] {7, -1, -1, 2, -1})", expect: "new int[] {7, 7, 7, 2, 2}", public: true }
  - { call: "fillGaps(new int[] {-1, 4, 6})", expect: "new int[] {0, 4, 6}", public: true }
  - { call: "fillGaps(new int[] {})", expect: "new int[] {}", public: true }
  - { call: "fillGaps(new int[] {-1, -1})", expect: "new int[] {0, 0}" }
  - { call: "fillGaps(new int[] {1, 2, 3})", expect: "new int[] {1, 2, 3}" }
  - { call: "fillGaps(new int[] {5, 0, -1, -4, -1})", expect: "new int[] {5, 0, 0, -4, -4}" }
  - { call: "fillGaps(new int[] {8})", expect: "new int[] {8}" }

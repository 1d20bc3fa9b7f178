title: Seats for a party
language: java
calls:
  - { call: "rowsWithRoom(new int[][] {{0, 1}, {0, 0}}, 2)", expect: "1", public: true }
  - { call: "rowsWithRoom(new int[][] {{0, 0, 0}, {1, 0, 1}}, 1)", expect: "2", public: true }
  - { call: "rowsWithRoom(new int[][] {{0, 1}, {1, 0}, {1, 1}}, 2)", expect: "0", public: true }
  - { call: "rowsWithRoom(new int[][] {}, 1)", expect: "0" }
  - { call: "rowsWithRoom(new int[][] {{0}, {0, 1, 0, 0}, {0, 0}}, 3)", expect: "1" }
  - { call: "rowsWithRoom(new int[][] {{1, 1, 1}}, 1)", expect: "0" }
  - { call: "rowsWithRoom(new int[][] {{0, 0, 0, 0}, {0, 1, 1, 0}, {1, 1, 1, 0}}, 2)", expect: "2" }

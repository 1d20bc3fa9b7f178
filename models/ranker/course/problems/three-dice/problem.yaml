title: Scoring three dice
language: java
calls:
  - { call: "diceScore(4, 4, 4)", expect: "50", public: true }
  - { call: "diceScore(3, 3, 5)", expect: "16", public: true }
  - { call: "diceScore(2, 6, 2)", expect: "14", public: true }
  - { call: "diceScore(1, 3, 5)", expect: "5", public: true }
  - { call: "diceScore(6, 1, 1)", expect: "12", public: true }
  - { call: "diceScore(6, 2, 4)", expect: "6" }
  - { call: "diceScore(2, 5, 3)", expect: "5" }
  - { call: "diceScore(4, 1, 6)", expect: "6" }
  - { call: "diceScore(1, 1, 1)", expect: "50" }
  - { call: "diceScore(5, 5, 2)", expect: "20" }

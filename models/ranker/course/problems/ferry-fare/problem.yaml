title: The ferry fare
language: java
calls:
  - { call: "ferryFare(30, false, false)", expect: "9", public: true }
  - { call: "ferryFare(10, true, false)", expect: "6", public: true }
  - { call: "ferryFare(3, true, true)", expect: "0", public: true }
  - { call: "ferryFare(40, true, true)", expect: "14", public: true }
  - { call: "ferryFare(65, false, true)", expect: "4", public: true }
  - { call: "ferryFare(5, false, false)", expect: "4" }
  - { call: "ferryFare(17, true, true)", expect: "6" }
  - { call: "ferryFare(18, false, true)", expect: "12" }
  - { call: "ferryFare(64, true, false)", expect: "11" }
  - { call: "ferryFare(80, true, false)", expect: "6" }
  - { call: "ferryFare(4, false, false)", expect: "0" }

title: The total of the odd digits
language: java
calls:
  - { call: "oddDigitTotal(1234)", expect: "4", public: true }
  - { call: "oddDigitTotal(808)", expect: "0", public: true }
  - { call: "oddDigitTotal(-357)", expect: "15", public: true }
  - { call: "oddDigitTotal(0)", expect: "0", public: true }
  - { call: "oddDigitTotal(7)", expect: "7", public: true }
  - { call: "oddDigitTotal(4)", expect: "0" }
  - { call: "oddDigitTotal(9021)", expect: "10" }
  - { call: "oddDigitTotal(10)", expect: "1" }
  - { call: "oddDigitTotal(-62)", expect: "0" }
  - { call: "oddDigitTotal(55155)", expect: "21" }

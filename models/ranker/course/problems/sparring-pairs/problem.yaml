title: Sparring pairs
language: python
calls:
  - { call: "sparring_pairs([60, 62, 70], 3)", expect: "1", public: true }
  - { call: "sparring_pairs([70, 50, 68, 52], 2)", expect: "2", public: true }
  - { call: "sparring_pairs([55, 55, 55], 0)", expect: "3", public: true }
  - { call: "sparring_pairs([], 4)", expect: "0", public: true }
  - { call: "sparring_pairs([80], 10)", expect: "0" }
  - { call: "sparring_pairs([90, 70, 50], 5)", expect: "0" }
  - { call: "sparring_pairs([61, 60, 63, 62], 10)", expect: "6" }
  - { call: "sparring_pairs([64, 75, 64, 66], 2)", expect: "3" }

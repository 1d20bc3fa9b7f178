title: Boxes in boxes
language: python
calls:
  - { call: "box_weight([2, 3])", expect: "6", public: true }
  - { call: "box_weight([4, [1, 1]])", expect: "8", public: true }
  - { call: "box_weight([])", expect: "1", public: true }
  - { call: "box_weight([[5], 2, [3]])", expect: "13", public: true }
  - { call: "box_weight([[[]]])", expect: "3" }
  - { call: "box_weight([1, [2, [3, [4]]], 6])", expect: "20" }
  - { call: "box_weight([[], [], 7])", expect: "10" }
  - { call: "box_weight([0])", expect: "1" }

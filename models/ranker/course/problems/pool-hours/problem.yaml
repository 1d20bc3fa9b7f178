title: Is the pool open?
language: python
calls:
  - { call: "pool_open(3, 8, False)", expect: "True", public: true }
  - { call: "pool_open(1, 12, False)", expect: "False", public: true }
  - { call: "pool_open(6, 9, False)", expect: "False", public: true }
  - { call: "pool_open(1, 12, True)", expect: "True", public: true }
  - { call: "pool_open(2, 21, False)", expect: "False", public: true }
  - { call: "pool_open(7, 10, False)", expect: "True", public: true }
  - { call: "pool_open(4, 18, True)", expect: "False" }
  - { call: "pool_open(5, 7, False)", expect: "True" }
  - { call: "pool_open(6, 16, False)", expect: "False" }
  - { call: "pool_open(5, 20, False)", expect: "True" }
  - { call: "pool_open(2, 6, False)", expect: "False" }
  - { call: "pool_open(7, 17, True)", expect: "False" }

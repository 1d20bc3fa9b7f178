title: The overdue fine
language: python
calls:
  - { call: "overdue_fine(4, False)", expect: "20", public: true }
  - { call: "overdue_fine(12, False)", expect: "70", public: true }
  - { call: "overdue_fine(7, True)", expect: "17", public: true }
  - { call: "overdue_fine(2, False)", expect: "0", public: true }
  - { call: "overdue_fine(40, True)", expect: "100", public: true }
  - { call: "overdue_fine(3, False)", expect: "15" }
  - { call: "overdue_fine(10, True)", expect: "25" }
  - { call: "overdue_fine(26, False)", expect: "200" }
  - { call: "overdue_fine(0, True)", expect: "0" }
  - { call: "overdue_fine(11, True)", expect: "30" }
  - { call: "overdue_fine(1, True)", expect: "0" }

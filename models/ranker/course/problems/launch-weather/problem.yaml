title: Weather for a launch
language: java
calls:
  - { call: "canLaunch(10, 20, true)", expect: "true", public: true }
  - { call: "canLaunch(30, 20, true)", expect: "false", public: true }
  - { call: "canLaunch(30, -5, false)", expect: "true", public: true }
  - { call: "canLaunch(10, 36, false)", expect: "false", public: true }
  - { call: "canLaunch(25, 2, true)", expect: "true", public: true }
  - { call: "canLaunch(40, 35, false)", expect: "true", public: true }
  - { call: "canLaunch(41, 10, false)", expect: "false" }
  - { call: "canLaunch(5, 1, true)", expect: "false" }
  - { call: "canLaunch(5, 36, true)", expect: "false" }
  - { call: "canLaunch(0, 35, true)", expect: "true" }
  - { call: "canLaunch(26, 0, true)", expect: "false" }
  - { call: "canLaunch(12, 15, false)", expect: "true" }

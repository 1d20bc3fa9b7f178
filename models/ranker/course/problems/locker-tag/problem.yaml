title: A valid locker tag
language: python
calls:
  - { call: 'valid_tag("A12")', expect: "True", public: true }
  - { call: 'valid_tag("b123")', expect: "False", public: true }
  - { call: 'valid_tag("C1x4")', expect: "False", public: true }
  - { call: 'valid_tag("")', expect: "False", public: true }
  - { call: 'valid_tag("Z12345")', expect: "True", public: true }
  - { call: 'valid_tag("Z123456")', expect: "False" }
  - { call: 'valid_tag("K7")', expect: "False" }
  - { call: 'valid_tag("1234")', expect: "False" }
  - { call: 'valid_tag("M45b")', expect: "False" }
  - { call: 'valid_tag("QQ12")', expect: "False" }
  - { call: 'valid_tag("D000")', expect: "True" }

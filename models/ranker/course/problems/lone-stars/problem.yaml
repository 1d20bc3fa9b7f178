title: Lone stars
language: java
calls:
  - { call: 'loneStars(".*..*.")', expect: "2", public: true }
  - { call: 'loneStars(".**.*.")', expect: "1", public: true }
  - { call: 'loneStars("*..*")', expect: "2", public: true }
  - { call: 'loneStars("")', expect: "0", public: true }
  - { call: 'loneStars("*")', expect: "1", public: true }
  - { call: 'loneStars("***")', expect: "0" }
  - { call: 'loneStars("*.**.*.*")', expect: "3" }
  - { call: 'loneStars("....")', expect: "0" }
  - { call: 'loneStars("**.*..")', expect: "1" }
  - { call: 'loneStars(".*.**")', expect: "1" }

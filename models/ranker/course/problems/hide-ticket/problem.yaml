title: Hiding a ticket code
language: java
calls:
  - { call: 'hideCode("AB1234", 2)', expect: '"####34"', public: true }
  - { call: 'hideCode("12-34-56", 2)', expect: '"##-##-56"', public: true }
  - { call: 'hideCode("XY", 5)', expect: '"XY"', public: true }
  - { call: 'hideCode("K9-7", 0)', expect: '"##-#"', public: true }
  - { call: 'hideCode("", 1)', expect: '""' }
  - { call: 'hideCode("A-B-C", 3)', expect: '"#-B-C"' }
  - { call: 'hideCode("QRS", 3)', expect: '"QRS"' }
  - { call: 'hideCode("7777", 1)', expect: '"###7"' }

title: Fitting a label
language: python
calls:
  - { call: 'fit_label("jam", 6)', expect: '"jam..."', public: true }
  - { call: 'fit_label("marmalade", 5)', expect: '"marm>"', public: true }
  - { call: 'fit_label("rice", 4)', expect: '"rice"', public: true }
  - { call: 'fit_label("", 3)', expect: '"..."', public: true }
  - { call: 'fit_label("tea", 1)', expect: '">"' }
  - { call: 'fit_label("beans", 4)', expect: '"bea>"' }
  - { call: 'fit_label("oat", 4)', expect: '"oat."' }
  - { call: 'fit_label("banana", 4)', expect: '"ban>"' }

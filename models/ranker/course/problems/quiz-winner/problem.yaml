title: The winner of the quiz
language: python
calls:
  - { call: 'quiz_winner([("owls", 3), ("bees", 5)])', expect: '"bees"', public: true }
  - { call: 'quiz_winner([("owls", 3), ("bees", 5), ("owls", 4)])', expect: '"owls"', public: true }
  - { call: 'quiz_winner([("rats", 2), ("cats", 2), ("dogs", 2)])', expect: '"cats"', public: true }
  - { call: "quiz_winner([])", expect: "None", public: true }
  - { call: 'quiz_winner([("elks", -4), ("yaks", -1)])', expect: '"yaks"' }
  - { call: 'quiz_winner([("ants", 9), ("bats", 4), ("ants", -7)])', expect: '"bats"' }
  - { call: 'quiz_winner([("emus", 0)])', expect: '"emus"' }
  - { call: 'quiz_winner([("ants", 5), ("owls", 3), ("owls", 3)])', expect: '"owls"' }
  - { call: 'quiz_winner([("ants", 2), ("owls", 1), ("owls", 1)])', expect: '"ants"' }

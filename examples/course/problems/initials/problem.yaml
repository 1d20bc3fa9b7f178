title: Initials
language: java
calls:
  - { call: 'initials("red green blue")', expect: '"R.G.B."', public: true }
  - { call: 'initials("Once Upon A Time")', expect: '"O.U.A.T."', public: true }
  - { call: 'initials("North  Sea")', expect: '"N.S."', public: true }
  - { call: 'initials("")', expect: '""' }
  - { call: 'initials("Moon")', expect: '"M."' }
  - { call: 'initials(" the end ")', expect: '"T.E."' }
  - { call: 'initials("plan b")', expect: '"P.B."' }

title: The stage direction
language: java
calls:
  - { call: 'direction("Go [exits] now")', expect: '"exits"', public: true }
  - { call: 'direction("no brackets")', expect: '""', public: true }
  - { call: 'direction("[a] and [b]")', expect: '"a"', public: true }
  - { call: 'direction("wait [for it")', expect: '""', public: true }
  - { call: 'direction("x] then [y]")', expect: '"y"', public: true }
  - { call: 'direction("[]")', expect: '""' }
  - { call: 'direction("only] this")', expect: '""' }
  - { call: 'direction("")', expect: '""' }
  - { call: 'direction("[a[b]c")', expect: '"a[b"' }
  - { call: 'direction("end [bows]")', expect: '"bows"' }

title: Still to pack
language: python
calls:
  - { call: 'still_to_pack(["map", "hat", "cup"], ["hat"])', expect: '["map", "cup"]', public: true }
  - { call: 'still_to_pack(["sock", "pen", "sock"], [])', expect: '["sock", "pen"]', public: true }
  - { call: 'still_to_pack(["a", "b", "c"], ["a", "b"])', expect: '["c"]', public: true }
  - { call: 'still_to_pack([], ["key"])', expect: "[]" }
  - { call: 'still_to_pack(["tent"], ["rope", "tent"])', expect: "[]" }
  - { call: 'still_to_pack(["z", "y", "z", "x", "y"], ["x", "w"])', expect: '["z", "y"]' }
  - { call: 'still_to_pack(["m", "m", "n"], ["m"])', expect: '["n"]' }

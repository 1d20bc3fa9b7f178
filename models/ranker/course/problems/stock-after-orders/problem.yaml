title: Stock after the orders
language: python
calls:
  - { call: 'after_orders({"nail": 9, "bolt": 4}, [("nail", 2)])', expect: '{"nail": 7, "bolt": 4}', public: true }
  - { call: 'after_orders({"nail": 3}, [("nail", 5), ("nail", 1)])', expect: '{"nail": 2}', public: true }
  - { call: 'after_orders({"saw": 2, "axe": 1}, [("saw", 2)])', expect: '{"axe": 1}', public: true }
  - { call: 'after_orders({"glue": 5}, [("tape", 1), ("glue", 1)])', expect: '{"glue": 4}', public: true }
  - { call: 'after_orders({"pin": 6}, [("pin", 4), ("pin", 4)])', expect: '{"pin": 2}' }
  - { call: 'after_orders({}, [("pin", 1)])', expect: "{}" }
  - { call: 'after_orders({"rod": 2}, [])', expect: '{"rod": 2}' }
  - { call: 'after_orders({"a": 1, "b": 3}, [("a", 1), ("a", 1), ("b", 1), ("b", 1)])', expect: '{"b": 1}' }

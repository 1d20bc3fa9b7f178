title: A shop receipt
language: python
public: ["1", "2", "3"]

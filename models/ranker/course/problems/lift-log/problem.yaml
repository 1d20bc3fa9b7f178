title: The log of a lift
language: python
public: ["1", "2"]

title: Drawing a fence
language: python
public: ["1", "2"]

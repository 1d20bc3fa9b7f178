title: Sentence case
language: c
public: ["1", "2"]

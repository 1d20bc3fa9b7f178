title: The judges' marks
language: c
public: ["1", "2"]

title: Pages to print
language: c
public: ["1", "2"]

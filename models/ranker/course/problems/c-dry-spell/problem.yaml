title: Longest dry spell
language: c
public: ["1", "2"]

title: The waiting room
language: c
public: ["1", "2"]

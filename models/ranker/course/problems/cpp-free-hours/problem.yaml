title: When the studio is free
language: cpp
public: ["1", "2"]

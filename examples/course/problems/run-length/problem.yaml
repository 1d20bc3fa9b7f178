title: Run-length encoding
language: cpp
public: ["1", "2", "3"]

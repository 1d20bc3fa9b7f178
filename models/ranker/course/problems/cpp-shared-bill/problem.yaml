title: Sharing the bill
language: cpp
public: ["1", "2"]

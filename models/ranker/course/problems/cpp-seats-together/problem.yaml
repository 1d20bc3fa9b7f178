title: Seats together
language: cpp
public: ["1", "2"]

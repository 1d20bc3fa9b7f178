title: Parking fee
language: c
public: ["1", "2"]
